"""Makes Quest's pictures, maps and sounds: python3 tools/art/quest.py

It overwrites the maps, and so any change that was made to them in Tiled.
"""

from collections.abc import Sequence

import quest_cast
import quest_scenery
from picture import EXAMPLES
from quest_maps import coast, forest, village, world
from quest_tiled import write_ground, write_props
from synth import (RATE, Sound, Wave, melody, noise, pitch, sine, square, together, tone, triangle,
                   write_wav)

ASSETS = EXAMPLES / "quest" / "assets"


def song(lead: Wave, tune: Sequence[int], chords: Sequence[tuple[int, int]], step: float) -> Sound:
    """A waltz. Each chord is a root and its third, and has three notes of the tune."""
    def note(form: Wave, number: int, steps: float, volume: float) -> Sound:
        return tone(form, pitch(number), pitch(number), steps * step, volume)

    parts = [(i * step, note(lead, number, 2.5, 0.2)) for i, number in enumerate(tune) if number]
    for bar, (root, third) in enumerate(chords):
        parts.append((bar * 3 * step, note(sine, root, 4, 0.24)))
        parts += [((bar * 3 + i / 2) * step, note(triangle, root + 12 + rise, 1.2, 0.07))
                  for i, rise in enumerate((0, third, 7, 12, 7, third))]
    # What rings on past the end is heard at the start, so the loop has no joint.
    whole, length = together(parts), round(len(tune) * step * RATE)
    return together([(0, whole[:length]), (0, whole[length:])])


def sounds() -> dict[str, Sound]:
    return {
        "music/village": song(
            triangle, [72, 76, 79, 81, 0, 79, 77, 81, 77, 74, 0, 0, 72, 76, 79, 84, 0, 81, 79, 77,
                       74, 72, 0, 0, 81, 77, 81, 79, 76, 72, 74, 76, 77, 79, 0, 0, 81, 83, 84, 79,
                       0, 76, 77, 74, 71, 72, 0, 0],
            [(48, 4), (45, 3), (41, 4), (43, 4), (48, 4), (41, 4), (43, 4), (48, 4), (41, 4),
             (48, 4), (50, 3), (43, 4), (41, 4), (48, 4), (43, 4), (48, 4)], 0.3),
        "music/forest": song(
            sine, [76, 0, 79, 83, 0, 0, 81, 78, 74, 76, 0, 0, 79, 0, 83, 86, 0, 83, 81, 0, 78, 83,
                   0, 0, 84, 83, 79, 81, 0, 76, 78, 74, 71, 76, 0, 0],
            [(40, 3), (43, 4), (50, 4), (40, 3), (48, 4), (43, 4), (50, 4), (47, 3), (48, 4),
             (45, 3), (47, 3), (40, 3)], 0.38),
        "music/sea": song(
            sine, [69, 0, 76, 77, 0, 72, 76, 0, 79, 74, 0, 0, 69, 72, 76, 81, 0, 77, 79, 74, 71,
                   69, 0, 0],
            [(45, 3), (41, 4), (48, 4), (43, 4), (45, 3), (41, 4), (43, 4), (45, 3)], 0.52),
        "sounds/step": noise(0.2, 0.05, 0.06),
        "sounds/stairs": melody(triangle, [48, 52, 55, 60], 0.06, 0.3),
        "sounds/click": tone(triangle, 880, 660, 0.05, 0.25),
        "sounds/open": melody(triangle, [72, 79], 0.06, 0.25),
        "sounds/talk": melody(square, [64, 67, 65], 0.04, 0.1),
        "sounds/pearl": melody(sine, [88, 95, 100], 0.08, 0.3),
        "sounds/found": melody(square, [72, 76, 79, 84, 0, 84], 0.09, 0.18),
        "sounds/unlock": together([(0, noise(0.8, 0.05, 0.3)),
                                   (0.1, tone(square, 90, 160, 0.4, 0.2))]),
        "sounds/fanfare": melody(square, [67, 72, 76, 79, 0, 76, 79, 84, 84], 0.14, 0.22),
    }


def main() -> None:
    for name, picture in (quest_cast.pictures() | quest_scenery.pictures()).items():
        picture.save(ASSETS / f"{name}.png")
    write_ground(ASSETS / "tiles")
    write_props(ASSETS / "tiles")
    for make in (village, forest, coast, world):
        make().save(ASSETS / f"{make.__name__}.tmx")
    for name, sound in sounds().items():
        write_wav(ASSETS / f"{name}.wav", sound)


if __name__ == "__main__":
    main()
