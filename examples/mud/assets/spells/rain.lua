-- Puts out fires, once the clouds have gathered.
Tell "Clouds gather overhead."
wait(0.5)
Tell "Rain pours down."
Douse()
