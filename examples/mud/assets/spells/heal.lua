-- Three waves of healing, a second apart.
Tell "A warm light fills the room."
for _ = 1, 3 do
    Heal { points = 2 + math.random(6) }
    wait(1)
end
