local function digit_sum(x)
  local sum = 0
  while x > 0 do
    sum = sum + x % 10
    x = x // 10
  end
  return sum
end
local function gcd(a, b)
  while b ~= 0 do a, b = b, a % b end
  return a
end
local sum = 0
for _ = 1, io.read("n") do
  for i = 10000, 19999 do
    if gcd(i, digit_sum(i)) > 1 then sum = sum + 1 end
  end
end
print(sum)
