function love.conf(t)
    t.window.width, t.window.height, t.window.vsync = 1280, 720, 0
    t.modules.audio, t.modules.sound, t.modules.joystick = false, false, false
end

-- The default shows the error in a window, and waits there.
function love.errorhandler(message)
    io.stderr:write(tostring(message), "\n")
    os.exit(1)
end
