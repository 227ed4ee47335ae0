-- A mod to start from. Change it, and the game restarts.

return function(pack)
  -- Draw a new piece.
  pack.pieces.Cup = {
    color = "pink",
    shape = [[
      #.#
      ###
    ]],
  }

  pack.hold = true
  pack.previews = 3

  -- Make big clears pay.
  function pack.score(lock)
    return 100 * lock.lines ^ 2
  end

  pack:on("clear", function(game, lock)
    game:say(lock.lines .. " down!")
  end)
end
