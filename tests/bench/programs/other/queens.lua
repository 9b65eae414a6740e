local column, left, right, found = {}, {}, {}, 0
for i = 1, 16 do column[i], left[i], right[i] = false, false, false end
local function place(row)
  if row > 8 then found = found + 1 return end
  for i = 1, 8 do
    if not column[i] and not left[row + i] and not right[row - i + 8] then
      column[i], left[row + i], right[row - i + 8] = true, true, true
      place(row + 1)
      column[i], left[row + i], right[row - i + 8] = false, false, false
    end
  end
end
for _ = 1, 4 * io.read("n") do place(1) end
print(found)
