// The list of scenes, as SCENE(name, type, caption). To add one, write scenes/NAME.c, add its line
// here and run `make references`. There is no include guard: each user defines SCENE its own way.

SCENE("sprites", Sprites, "Position, origin, rotation, scale, flip, tint and source")
SCENE("pixel-art", PixelArt, "Square, even pixels at any scale and angle")
SCENE("depth", Depth, "A higher z lies on top")
SCENE("shapes", Shapes, "Rectangles, circles and lines with smooth edges")
SCENE("polygons", Polygons, "Concave shapes, filled and outlined")
SCENE("gradients", Gradients, "Any shape can change from one colour to another")
SCENE("nine-patch", NinePatch, "One small image makes panels of any size")
SCENE("transforms", Transforms, "Each push builds on the last")
SCENE("clipping", Clipping, "Clips nest, and move with transforms")
SCENE("blending", Blending, "How colours meet what lies under them")
SCENE("camera", Tour, "Arrows walk, the wheel zooms, Q and E turn, space shakes, a click marks")
SCENE("targets", Targets, "Draw once into an image, then use it as a sprite")
SCENE("effects", Effects, "Any part of the picture can pass through an effect")
SCENE("compositors", Compositors, "Two pictures become one")
SCENE("shader", Shader, "An effect of your own, from assets/ripple.glsl: move the mouse")
SCENE("text", Text, "Sharp at any size, in the built-in font")
SCENE("sheets", Sheets, "Animations from Aseprite's JSON and from a grid: space jumps")
SCENE("sound", Sound,
      "1 to 8 or a click plays a note, space fades the music, arrows set its volume")
