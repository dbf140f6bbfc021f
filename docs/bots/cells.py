"""Cell names, such as "I33", as a row and a column that count from 0, and back."""


def place(cell: str) -> tuple[int, int]:
    """The row and column of a cell: "I33" is (8, 32)."""
    return ord(cell[0]) - ord("A"), int(cell[1:]) - 1


def name(at: tuple[int, int]) -> str:
    """The name of the cell in this row and column."""
    row, column = at
    return f"{chr(ord('A') + row)}{column + 1}"


def distance(a: str, b: str) -> int:
    """The steps between two cells, along rows and columns."""
    return sum(abs(i - j) for i, j in zip(place(a), place(b)))
