"""FIPS 202, 203 and 204, written to be read beside the standards.

For teaching only: nothing here runs in constant time, and it must not protect real secrets.
"""
