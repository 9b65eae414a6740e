| Герой в лабиринте без стен: сначала по горизонтали, потом по вертикали
| Судить: alg hunt bonus bonus-open.alg --map maps/bonus-open.txt
использовать Лабиринт
алг ход героя(арг цел x, y, рез цел xnew, ynew)
нач
  xnew := x; ynew := y
  если x <> xbonus
    то xnew := x + sign(xbonus - x)
    иначе ynew := y + sign(ybonus - y)
  все
кон
