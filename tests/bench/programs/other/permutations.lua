local function swap(a, i, j)
  a[i], a[j] = a[j], a[i]
end
local count = 0
local function permute(a, k)
  if k == 7 then
    if a[1] < a[7] then count = count + 1 end
  else
    for i = k, 7 do
      swap(a, k, i)
      permute(a, k + 1)
      swap(a, k, i)
    end
  end
end
local a = {1, 2, 3, 4, 5, 6, 7}
for _ = 1, 2 * io.read("n") do permute(a, 1) end
print(count)
