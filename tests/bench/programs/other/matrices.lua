local a, b, c = {}, {}, {}
for i = 1, 60 do
  a[i], b[i], c[i] = {}, {}, {}
  for j = 1, 60 do
    a[i][j] = i * j % 7
    b[i][j] = (i + j) % 5
  end
end
for _ = 1, io.read("n") do
  for i = 1, 60 do
    for j = 1, 60 do
      local sum = 0
      for k = 1, 60 do sum = sum + a[i][k] * b[k][j] end
      c[i][j] = sum
    end
  end
end
print(c[1][1] .. " " .. c[60][60])
