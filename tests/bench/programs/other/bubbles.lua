local a = {}
for _ = 1, io.read("n") do
  for i = 1, 400 do a[i] = i * 7919 % 1009 end
  for i = 1, 399 do
    for j = 1, 400 - i do
      if a[j] > a[j + 1] then a[j], a[j + 1] = a[j + 1], a[j] end
    end
  end
end
print(a[1] .. " " .. a[400])
