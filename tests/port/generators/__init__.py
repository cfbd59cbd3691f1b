"""Seeded C++ programs with no undefined or unspecified behaviour.

`python -m tests.port.generators 5000` compares that many with g++, and counts the verdicts.
"""
