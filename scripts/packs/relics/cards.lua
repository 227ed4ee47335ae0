-- The questions between rounds: a stake, a relic and the shop. And the list of what is held.

local course = require "course"
local deck = require "deck"

local cards = {}

local OFFERED = 3
local MIN_DECK, MAX_DECK = 6, 30
local ADD, REMOVE, GILD = 2, 3, 4

---@param relic relics.Relic
---@return string
function cards.glyph(relic) return relic.glyph or relic.name:match(utf8.charpattern) end

---@param relic relics.Relic
---@return luamino.Card
local function relic_card(relic)
  return { title = relic.name, text = relic.text, color = relic.color, glyph = cards.glyph(relic) }
end

--- Takes an entry out of a list at random.
---@generic T
---@param list T[]
---@return T?
function cards.draw(list) return list[1] and table.remove(list, math.random(#list)) end

---@param run relics.Run
---@return string
local function boss_ahead(run)
  local round = (run.round + 2) // 3 * 3
  return ("Round %d's boss is %s. %s"):format(round, run.boss.name, run.boss.text)
end

---@param game luamino.Game
---@param saved relics.Run
---@param answered fun(goes_on: boolean)
function cards.ask_to_continue(game, saved, answered)
  local text = ("Round %d, with %d %s."):format(
    saved.round,
    #saved.held,
    #saved.held == 1 and "relic" or "relics"
  )
  game:ask({
    title = "You have a run under way",
    cards = {
      { title = "Go on", text = text, glyph = "▶", color = "green" },
      { title = "Start afresh", text = "That run is given up.", glyph = "×", color = "red" },
    },
  }, function(_, n) answered(n == 1) end)
end

---@param game luamino.Game
---@param open integer how many stakes may be chosen
---@param answered fun(stake: integer)
function cards.ask_stake(game, open, answered)
  local list = {}
  for i, it in ipairs(course.STAKES) do
    list[i] =
      { title = it.name, text = it.text, color = it.color, glyph = "●", disabled = i > open }
  end
  game:ask(
    { title = "Choose a stake", text = "A win opens the next.", cards = list },
    function(_, n) answered(n) end
  )
end

---@param game luamino.Game
---@param pack relics.Pack
---@param run relics.Run
---@param answered fun(relic: relics.Relic?)
function cards.ask_relic(game, pack, run, answered)
  local is_held, free, offered, list = {}, {}, {}, {}
  for _, held in ipairs(run.held) do
    is_held[held.relic] = true
  end
  for _, relic in ipairs(pack._relics) do
    if not is_held[relic] then table.insert(free, relic) end
  end
  for i = 1, math.min(OFFERED, #free) do
    offered[i] = cards.draw(free)
    list[i] = relic_card(offered[i])
  end
  if not list[1] then return answered(nil) end
  local title = run.round == 1 and "Choose your first relic"
    or ("Round %d is won. Choose a relic"):format(run.round - 1)
  local text = "A clear scores its points times its mult. " .. boss_ahead(run)
  game:ask({ title = title, text = text, cards = list }, function(_, n) answered(offered[n]) end)
end

---@class (exact) relics.Offer
---@field title string
---@field text string
---@field price integer
---@field gives? string the piece that it puts in the deck
---@field takes? string the piece that it takes out
---@field is_sold? boolean

---@param run relics.Run
---@return relics.Offer[]
local function stock(run)
  local odd, own = { table.unpack(deck.ODD) }, { table.unpack(run.deck) }
  local plain, offers = deck.find(run.deck, deck.is_plain), {}
  for _ = 1, 2 do
    local name = cards.draw(odd)
    table.insert(
      offers,
      { title = "Add a " .. name, text = "Its clears have +2 mult.", price = ADD, gives = name }
    )
  end
  local name = cards.draw(own)
  table.insert(
    offers,
    {
      title = "Remove: " .. deck.title(name),
      text = "One leaves your deck.",
      price = REMOVE,
      takes = name,
    }
  )
  for _ = 1, math.min(2, #plain) do
    name = run.deck[cards.draw(plain)]
    local offer =
      { title = "Gild: " .. name, text = "+3 points a block.", price = GILD, takes = name }
    offer.gives = deck.gilded(name)
    table.insert(offers, offer)
  end
  return offers
end

--- Returns the place in the deck of the piece that an offer takes.
---@param run relics.Run
---@param offer relics.Offer
---@return integer?
local function place_of(run, offer)
  return deck.find(run.deck, function(name) return name == offer.takes end)[1]
end

---@param run relics.Run
---@param offer relics.Offer
---@return boolean
local function can_buy(run, offer)
  local size = #run.deck + (offer.gives and 1 or 0) - (offer.takes and 1 or 0)
  local fits = size == #run.deck or size >= MIN_DECK and size <= MAX_DECK
  return fits
    and not offer.is_sold
    and course.price(run, offer.price) <= run.gold
    and (not offer.takes or place_of(run, offer) ~= nil)
end

--- Asks until the player leaves the shop, and calls `bought` after each purchase.
---@param game luamino.Game
---@param pack relics.Pack
---@param run relics.Run
---@param bought fun()
---@param left fun()
function cards.ask_shop(game, pack, run, bought, left)
  local offers = stock(run)
  local function ask()
    local list = { { title = "Play round " .. run.round, glyph = "▶", color = "green" } }
    list[1].text = ("Score %d."):format(run.target)
    for i, offer in ipairs(offers) do
      list[i + 1] = {
        title = offer.title,
        text = offer.text,
        note = offer.is_sold and "Bought" or course.price(run, offer.price) .. " gold",
        picture = deck.picture(offer.gives or offer.takes --[[@as string]], pack),
        disabled = not can_buy(run, offer),
      }
    end
    local title = ("The shop: you have %d gold"):format(run.gold)
    local text = ("Your deck has %d pieces. %s"):format(#run.deck, boss_ahead(run))
    game:ask({ title = title, text = text, cards = list }, function(_, n)
      local offer = offers[n - 1]
      if not offer then return left() end
      run.gold, offer.is_sold = run.gold - course.price(run, offer.price), true
      if offer.takes then table.remove(run.deck, place_of(run, offer)) end
      if offer.gives then table.insert(run.deck, offer.gives) end
      bought()
      ask()
    end)
  end
  ask()
end

--- Shows the relics, the boss rule and the deck. Any card closes it.
---@param game luamino.Game
---@param pack relics.Pack
---@param run relics.Run
function cards.show_held(game, pack, run)
  local list, copies = {}, {}
  for _, held in ipairs(run.held) do
    table.insert(list, relic_card(held.relic))
  end
  for _, name in ipairs(run.deck) do
    copies[name] = (copies[name] or 0) + 1
  end
  for name, count in pairs(copies) do
    local text = ("%s: %d in your deck."):format(deck.title(name), count)
    table.insert(list, { title = "×" .. count, text = text, picture = deck.picture(name, pack) })
  end
  game:ask({ title = "What you hold", text = boss_ahead(run), cards = list }, function() end)
end

return cards
