/// All of Herald. Each header below is the reference for its topic.
#ifndef HERALD_HERALD_H
#define HERALD_HERALD_H

#include <herald/assets.h>
#include <herald/bindings.h>
#include <herald/bulk.h>
#include <herald/camera.h>
#include <herald/collision.h>
#include <herald/context.h>
#include <herald/controls.h>
#include <herald/dialog.h>
#include <herald/display.h>
#include <herald/draw.h>
#include <herald/effects.h>
#include <herald/event.h>
#include <herald/game.h>
#include <herald/globals.h>
#include <herald/gui.h>
#include <herald/input.h>
#include <herald/launcher.h>
#include <herald/math.h>
#include <herald/message.h>
#include <herald/name.h>
#include <herald/object.h>
#include <herald/owned.h>
#include <herald/particles.h>
#include <herald/run.h>
#include <herald/save.h>
#include <herald/schema.h>
#include <herald/shapes.h>
#include <herald/sheet.h>
#include <herald/sound.h>
#include <herald/stage.h>
#include <herald/stamps.h>
#include <herald/states.h>
#include <herald/text.h>
#include <herald/theme.h>
#include <herald/timer.h>
#include <herald/transition.h>
#include <herald/tween.h>
#include <herald/type.h>
#include <herald/world.h>

#endif
