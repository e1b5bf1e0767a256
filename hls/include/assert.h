#pragma once

extern "C" void __hls_assert_failed(const char* condition, long line);

// Hardware has nowhere to report a failure. A C simulation stops at one.
#if defined(__SYNTHESIS__) || defined(NDEBUG)
#define assert(...) ((void)0)
#else
#define assert(...) ((__VA_ARGS__) ? (void)0 : __hls_assert_failed(#__VA_ARGS__, __LINE__))
#endif
