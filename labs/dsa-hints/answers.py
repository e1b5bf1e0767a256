from math import ceil, exp, log


def answers(values: dict[str, int]) -> dict[str, float]:
    success = values["percent"] / 100
    return {
        "by_hand": values["r"] - 8380417,
        "mean_attempts": exp(values["size"] * values["beta"] * (5 / 2**19 + 6 / 261888)),
        "mean_cycles": 1024 * (17 + 23 / success + 6),
        "deadline": ceil(log(0.001) / log(1 - success)),
    }
