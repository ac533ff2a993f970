# frozen_string_literal: true

# The `actions` workload on a recorder built from method_missing and send.

TARGETS_IN_A_ROUND = 100_000
WORD = (1 << 64) - 1

# Keeps every call that it is given, to make again on any object.
class Recorder
  def initialize
    @calls = []
  end

  def method_missing(name, *arguments, &block)
    @calls.push([name, arguments, block])
  end

  def respond_to_missing?(*)
    true
  end

  def size
    @calls.size
  end

  def perform_on(target)
    @calls.each { |name, arguments, block| target.__send__(name, *arguments, &block) }
  end
end

# What creatures and doors share.
class Thing
  def initialize
    @dents = @burns = @love = 0
  end

  def physical_damage(points)
    @dents += points
  end

  # Ignoring a message this way is faster than by method_missing.
  def love_message(_warmth); end

  def checksum
    @dents + 3 * @burns + 7 * @love
  end
end

# Takes every message.
class Creature < Thing
  def fire_damage(points)
    @burns += points
  end

  def love_message(warmth)
    @love += warmth
  end
end

# Burns well, and ignores love.
class Door < Thing
  def fire_damage(points)
    @burns += points * 3 / 2
  end
end

# The top bit of SplitMix64's output, which is bench_random_below(seed, 2).
def coin(seed)
  mixed = ((seed ^ (seed >> 30)) * 0xbf58476d1ce4e5b9) & WORD
  (((mixed ^ (mixed >> 27)) * 0x94d049bb133111eb) & WORD) >> 63
end

def nanoseconds
  Process.clock_gettime(Process::CLOCK_MONOTONIC, :nanosecond)
end

size, seed, rounds = ARGV.map { |text| Integer(text) }
things = Array.new(size) { [Creature, Door][coin(seed = (seed + 0x9e3779b97f4a7c15) & WORD)].new }

explosion = Recorder.new
explosion.physical_damage 2
explosion.fire_damage 10
explosion.love_message 1

times = Array.new(rounds) do
  start = nanoseconds
  (TARGETS_IN_A_ROUND / size).times { things.each { |thing| explosion.perform_on(thing) } }
  nanoseconds - start
end
puts "#{times.min.fdiv(TARGETS_IN_A_ROUND * explosion.size)} #{things.sum(&:checksum)}"
