local a, b, d = {}, {}, {}
for i = 1, 250 do
  a[i] = i * i % 11
  b[i] = i * 7 % 13
end
for i = 1, 251 do
  d[i] = {}
  for j = 1, 251 do d[i][j] = 0 end
end
for _ = 1, io.read("n") do
  for i = 2, 251 do
    for j = 2, 251 do
      if a[i - 1] == b[j - 1] then
        d[i][j] = d[i - 1][j - 1] + 1
      else
        local up, left = d[i - 1][j], d[i][j - 1]
        d[i][j] = up > left and up or left
      end
    end
  end
end
print(d[251][251])
