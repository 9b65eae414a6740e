| Заготовка героя: стоит на месте
| Судить: alg hunt bonus bonus-template.alg --map maps/bonus-open.txt
| Можно читать xsize, ysize, xbonus, ybonus и map(x, y): 0 — проход, 1 — стена.
использовать Лабиринт
алг ход героя(арг цел x, y, рез цел xnew, ynew)
нач
  xnew := x | здесь выберите соседнюю клетку
  ynew := y
кон
