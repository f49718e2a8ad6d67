"""Decoding ROM and RAM: a folder for each generation, and in it one for each pair of games."""
