-- The crowd of bench/crowd/crowd.h, in an FFI array and one SpriteBatch. Takes SIZE SEED ROUNDS.
local ffi = require("ffi")
local FRAMES_IN_A_ROUND = 3

local function new_walkers(size, seed)
    local walkers = ffi.new("struct { float x, y, dx, dy; }[?]", size)
    for i = 0, size - 1 do
        local walker, n = walkers[i], i + seed
        walker.x, walker.y = n * 31 % 1201 + 32, n * 17 % 641 + 32
        walker.dx, walker.dy = n % 7 / 4 - 0.75, n % 5 / 4 - 0.5
    end
    return walkers
end

local function draw_frame(walkers, size, batch)
    local add = batch.add
    batch:clear()
    for i = 0, size - 1 do
        local walker = walkers[i]
        local x, y = walker.x + walker.dx, walker.y + walker.dy
        walker.x, walker.y = x, y
        add(batch, x, y)
    end
    love.graphics.clear()
    love.graphics.draw(batch)
end

function love.run()
    local size, seed = tonumber(arg[#arg - 2]), tonumber(arg[#arg - 1])
    local walkers = new_walkers(size, seed)
    local image = love.graphics.newImage(love.image.newImageData(16, 16))
    local batch = love.graphics.newSpriteBatch(image, size, "stream")

    local fastest = math.huge
    for _ = 1, tonumber(arg[#arg]) do
        local start = love.timer.getTime()
        for _ = 1, FRAMES_IN_A_ROUND do draw_frame(walkers, size, batch) end
        fastest = math.min(fastest, love.timer.getTime() - start)
        -- Herald's side swaps no buffers, so this is left out of the time.
        love.graphics.present()
    end

    local sum = 0
    for i = 0, size - 1 do sum = sum + 4 * walkers[i].x + 12 * walkers[i].y end
    print(string.format("%f %.0f", fastest * 1e9 / FRAMES_IN_A_ROUND, sum))
    return function() return 0 end
end
