"""Games with tiles of their own, written as other programs write them."""

import json
import string
from random import Random

from tui2048 import Board
from tui2048.core.board import Tile
from tui2048.core.rules import Position

DIGITS = (
    string.digits + string.ascii_letters + bytes([*range(192, 256), 164, 190]).decode("latin-1")
)


def game(length, rows=4, cols=4, seed=0, opening=2):
    """Each step is a direction (None in the opening), the new tile and the position after it."""
    random, position, steps = Random(seed), Position(Board.empty(rows, cols)), []
    while len(steps) < length + opening and not (steps and position.board.stuck):
        way = None if len(steps) < opening else random.choice(position.board.legal_moves)
        slide = position.board.slide(way) if way else None
        board = slide.board if way else position.board
        tile = Tile(*random.choice(board.empty_cells), random.choice([2, 2, 2, 4]))
        position = position.after(slide, tile, 0) if way else Position(board.place(tile))
        steps.append((way, tile, position))
    return steps


def record(way, tile, band=1, count=100):
    bits = ["up", "down", "left", "right"].index(way or "left") | (tile.value // 4) << 2
    bits |= tile.col << 4 | tile.row << 7 | band << 10 | count << 13
    return DIGITS[bits >> 14] + DIGITS[bits >> 7 & 127] + DIGITS[bits & 127]


def verse(steps):
    board = steps[0][2].board
    return f"{board.rows}x{board.cols}-1_" + "".join(record(way, tile) for way, tile, _ in steps)


def pieces(position):
    cells = position.board.cells
    return {"pieces": [max(0, v.bit_length() - 1) for v in cells], "score": position.score}


def load(position):
    moves = [{"move": "load", "board": pieces(position)}]
    return {"player": "composer", "ply": "load", "seconds": 0, "moves": moves}


def plies(steps):
    found = []
    for way, tile, position in steps:
        if way:
            found.append({"seconds": position.moves, "moves": [], "player": "user", "ply": way})
        first = {"piece": tile.value // 2, "square": {"x": tile.col, "y": tile.row}}
        found.append({"seconds": position.moves, "moves": [{"move": "place", "first": first}]})
    return found


def android(plies, final):
    header = {"start": "2021-02-12T19:00:00+03:00", "finalBoard": pieces(final) | {"score": 1}}
    header["type"] = "org.andstatus.game2048:GameRecord:2"
    return json.dumps(header) + "\n" + "".join(map(json.dumps, plies))


def web(board, score):
    def cell(x, y):
        return {"position": {"x": x, "y": y}, "value": board[y, x]} if board[y, x] else None

    cells = [[cell(x, y) for y in range(board.rows)] for x in range(board.cols)]
    grid = {"size": board.rows, "cells": cells}
    return json.dumps({"grid": grid, "score": score, "over": False, "won": False})
