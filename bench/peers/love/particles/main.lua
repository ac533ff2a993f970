-- The fountain of bench/workloads/particles.c. Takes SIZE SEED ROUNDS.
local LIFE, DT = 100, 1 / 60

local function new_fountain(size)
    local image = love.graphics.newImage(love.image.newImageData(16, 16))
    local fountain = love.graphics.newParticleSystem(image, size)
    fountain:setPosition(640, 500)
    fountain:setParticleLifetime((LIFE - 0.5) * DT)
    fountain:setSpeed(200, 400)
    fountain:setDirection(-math.pi / 2)
    fountain:setSpread(1.5)
    fountain:setLinearAcceleration(0, 300)
    fountain:setLinearDamping(0.5)
    fountain:setSpin(-3, 3)
    fountain:setSpinVariation(1)
    fountain:setSizes(1, 0.5)
    fountain:setColors(1, 1, 1, 1, 1, 0.5, 0, 1, 1, 0, 0, 0)
    return fountain
end

function love.run()
    local size, rounds = tonumber(arg[#arg - 2]), tonumber(arg[#arg])
    local fountain = new_fountain(size)
    local function tick()
        fountain:update(DT)
        fountain:emit(size / LIFE)
    end
    for _ = 1, LIFE do tick() end

    love.graphics.setBlendMode("add")
    local fastest, submitted = math.huge, 0
    for _ = 1, rounds do
        local start = love.timer.getTime()
        tick()
        love.graphics.clear()
        love.graphics.draw(fountain)
        love.graphics.flushBatch()
        fastest = math.min(fastest, love.timer.getTime() - start)
        -- Herald's side swaps no buffers, so this is left out of the time.
        love.graphics.present()
        submitted = submitted + fountain:getCount()
    end
    print(string.format("%f %d", fastest * 1e9 / size, submitted))
    return function() return 0 end
end
