"""Makes small sounds and tunes as WAV files, for the examples. Standard library only."""

import math
import random
import struct
import wave
from collections.abc import Callable, Sequence
from pathlib import Path

RATE = 22050

Sound = list[float]
# A wave's height at a phase from 0 to 1.
Wave = Callable[[float], float]


def sine(phase: float) -> float:
    return math.sin(math.tau * phase)


def triangle(phase: float) -> float:
    return 4 * abs(phase - 0.5) - 1


def square(phase: float) -> float:
    """With soft corners, which keeps high notes from sounding harsh."""
    return math.tanh(4 * sine(phase))


def pitch(note: float) -> float:
    """The frequency of a MIDI note: 69 is the A at 440 Hz."""
    return 440 * math.pow(2, (note - 69) / 12)


def shaped(sound: Sound, volume: float) -> Sound:
    """A quick attack and a fade to silence, so that neither end clicks."""
    return [
        sample * volume * min(1, i / 60) * (1 - i / len(sound)) ** 2
        for i, sample in enumerate(sound)
    ]


def tone(form: Wave, start: float, end: float, seconds: float, volume: float = 0.5) -> Sound:
    """Glides from the frequency `start` to `end`."""
    count = round(seconds * RATE)
    phase, sound = 0.0, []
    for i in range(count):
        phase = (phase + start * math.pow(end / start, i / count) / RATE) % 1
        sound.append(form(phase))
    return shaped(sound, volume)


def noise(brightness: float, seconds: float, volume: float = 0.5) -> Sound:
    """From a rumble, with `brightness` near 0, to a hiss at 1."""
    source = random.Random(1)
    level, sound = 0.0, []
    for _ in range(round(seconds * RATE)):
        level += (source.uniform(-1, 1) - level) * brightness
        sound.append(level / math.sqrt(brightness))
    return shaped(sound, volume)


def together(parts: Sequence[tuple[float, Sound]]) -> Sound:
    """Mixes sounds, each starting at its time in seconds."""
    mixed = [0.0] * max(round(start * RATE) + len(sound) for start, sound in parts)
    for start, sound in parts:
        for i, sample in enumerate(sound, round(start * RATE)):
            mixed[i] += sample
    return mixed


def melody(form: Wave, notes: Sequence[int], step: float, volume: float = 0.4) -> Sound:
    """One MIDI note every `step` seconds; 0 is a rest."""
    return together([
        (i * step, tone(form, pitch(note), pitch(note), step, volume if note else 0))
        for i, note in enumerate(notes)
    ])


def write_wav(path: Path, sound: Sound) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    with wave.open(str(path), "wb") as file:
        file.setnchannels(1)
        file.setsampwidth(2)
        file.setframerate(RATE)
        file.writeframes(b"".join(struct.pack("<h", round(math.tanh(s) * 32767)) for s in sound))
