## Everywhere

other-language = Tiếng Việt
menu = Menu
back = Back
home = Home
quit = Quit
cancel = Cancel
save = Save
loading = Loading…
next-page = Next page
previous-page = Previous page
this-computer = On this computer
points = { $count ->
    [one] { $count } point
   *[other] { $count } points
}
link-lost = Connection lost. Reconnecting…
link-replaced = You have signed in somewhere else.
play-here-again = Play here
hall-stopping = The hall will stop soon.
hall-stopped = The hall has stopped. Waiting for it…
date = { $year }-{ $month }-{ $day }
decimal = { $whole }.{ $hundredths }

## Home

tagline = Vietnamese folk games, for the whole village
your-name = Your name
play-here = Play on this computer
join-hall = Join a hall
how-to-play = How to play
about = About
rejoin-room = Back to your room
repeat-computer = Again: { $game } with the computer
repeat-one-screen = Again: { $game } at one screen

## Joining a hall

hall-address = The hall’s address
address-hint = Ask whoever runs the hall. A name or an IP address will do.
address-example = For example, 192.168.1.20:8484
connect = Connect
known-halls = Halls you have visited
enter = Enter
enter-named = Enter { $name }
enter-named-as = Enter { $name } as { $player }
forget = Forget
forget-named = Forget { $name }
forget-heading = Forget this hall?
forget-body = { $name } is a guest there and has no password, so that account and its points would be lost for good.
hall-moved = You know this hall from { $address }. If you trust its new address, you can carry on there.
continue-as = Continue as { $name }
nearby-halls = Halls on this network
nearby-searching = Looking… A hall shows here once its host presses “Share on this network”.
players-online = { $count ->
    [one] { $count } player
   *[other] { $count } players
}

## Accounts

mode-guest = Guest
mode-sign-in = I have an account
mode-register = New account
enter-as-guest = Enter as a guest
sign-in = Sign in
register = Register
guest-hint = A guest needs no password, and is remembered on this computer.
password = Password
repeat-password = Repeat the password
current-password = Current password
new-password = New password
password-hint = A password has at least 8 characters.
set-password = Set a password
change-password = Change password
password-saved = Your password is saved
sign-out = Sign out
signed-out = You have signed out
guest-heading = Keep your account?
guest-body = You are a guest. Without a password you cannot sign in again, and your name and points will be lost.
sign-out-anyway = Sign out anyway
invite-code = Invite code
guest-hint-unranked = A guest needs no password, but in this hall a match with a guest earns no points.
registration-closed = This hall takes no new players by itself. Ask its admin for an account.
in-the-clear-heading = Go on unencrypted?
in-the-clear-body = { $address } is outside your local network and does not use https. Others on the way could read your password or invite code, and take over your account, even a guest’s.
send-anyway = Go on anyway
export-account = Export my data…
export-title = Export my data
account-exported = Your data is saved.
delete-account = Delete my account…
delete-heading = Delete the account { $name }?
delete-body = Its points and its history are deleted from this hall for good, and the name becomes free. To keep a copy, export your data first.
delete = Delete
account-deleted = Your account has been deleted.

## Sharing

share = Share on this network
share-stop = Stop sharing
hall-of = { $name }’s hall
shared-as = Others press “Join a hall” and choose { $name }, or type { $address }.
shared-at = Others press “Join a hall” and type { $address }.
shared-nowhere = The hall is shared, but this computer is not on a network.
chat-turn-off = Turn chat off
chat-turn-on = Turn chat on
shut-out-heading = Close the hall to the others?
shut-out-body = { $count ->
    [one] Another player is in your hall, and will be disconnected.
   *[other] { $count } other players are in your hall, and will be disconnected.
}
shut-out = Close the hall
no-network = This computer is not on a network

## The lobby

lobby = Lobby
rank = Rank { $rank }
unranked = Not ranked yet
race-blurb = Be first to sort the paddy from the rice.
create-room = Create room
play-computer = Play the computer
one-screen = Two at one screen
o-an-quan-blurb = Sow pebbles round the board, and capture the most.
caro-blurb = Get five in a row before your opponent does.
have-a-code = Has a friend given you a code?
room-code = Room code
join-room = Join
players = Players
search-players = Search by name
no-players-found = Nobody has a name like that.
nobody-else = Nobody else is here yet. The computer is always ready to play.
status-online = Online
status-in-room = In your room
status-playing = Playing
status-offline = Offline
co-tuong-blurb = Lead your army over the river, and trap the other general.
quick-match = Quick match
quick-looking = Looking for an opponent…
quick-nobody = Nobody has come yet. Keep waiting, or play the computer.
rooms = Rooms
join-named = Join { $name }
watch = Watch
watch-named = Watch { $name }
watch-on = Keep watching
spectators = { $count } watching
you-are-watching = You are watching.
shown-out = That room can no longer be watched
kicked = The host has taken you out of the room
unknown-game = This room plays a game that this version of Hội Làng does not have. Update it to play.
members-only-heading = Only members may read this hall
members-only-body = A browser or a projector needs a link with a reading token, which the hall’s admin can make.
match-begins = { $game } is starting
play-at-once = Play now
race-best = Race my best
no-best-yet = Finish a race first. Then you can race that run again.
guide = First time? Let Tấm show you
queue = Join the next round
room-is-locked = Locked
daily = Today’s tray
daily-terms = 30 grains in 2 minutes, the same for everyone in the hall. Only your first try counts.
daily-play = Sort today’s tray
daily-show = Today’s times
daily-practise = Practise it again
daily-streak = { $count ->
    [one] 1 day so far
   *[other] { $count } days in a row
}
daily-mine = You are number { $rank }, in { $time }. A new tray comes tomorrow.
daily-tomorrow = Only the first try counts. A new tray comes tomorrow.
daily-empty = Nobody has finished today’s tray yet.
daily-done = Today’s tray is sorted!
daily-leaving = Only the first try at today’s tray counts, even if you leave it.

## Chat

chat = Chat
chat-lobby = Lobby chat
chat-room = Room chat
chat-empty = Nobody has said anything yet.
chat-say = Say something
block = Block
block-named = Block { $name }
unblock = Unblock
now-blocked = { $name } is blocked. You can undo that on their profile.
chat-spectators = The players do not see what is said here during the match.
chat-is-off = The host has turned chat off
chat-muted = The host has muted you

## Invites

invite = Invite
invited = Invited
invite-named = Invite { $name }
invited-by = { $name } invites you to { $game }
challenged-by = { $name } has started a game of { $game } with you
terms-open = Not set up yet
terms-grains = { $count } grains
terms-no-clock = No clock
terms-clock = { $time } each
terms-increment = { $time } each + { $seconds } s a move
terms-mandarin = Mandarin { $count }
accept = Accept
decline = Decline
invite-declined = { $name } declined your invite
invite-expired = { $name } did not answer your invite
terms-host-first = the host moves first
terms-host-second = the host moves second

## The room

room = Room
leave-room = Leave room
copy-code = Copy the code
code-copied = The code is copied
in-the-room = In the room: { $count } of { $seats }
host = Host
now-host = You are the host now
seat-lost = The connection was lost, and your seat with it
connection-lost = Connection lost
add-computer = Add a computer:
add-computer-named = Add a computer: { $speed }
computer-badge = Computer · { $speed }
speed-slow = Slow
speed-steady = Steady
speed-fast = Fast
remove = Remove
remove-named = Remove { $name }
kick = Take out of the room
kick-heading = Take { $name } out of the room?
kick-body = They can come back only if you invite them.
grains = Grains
seconds = Time in seconds
not-chosen = Not chosen yet
start = Start
start-needs-host = Waiting for { $name } to start.
start-needs-players = It takes two. Invite someone, or add a computer.
start-needs-settings = Choose the number of grains and the time.
start-needs-grains = Choose the number of grains.
start-needs-time = Choose the time.
start-ranked = Ready. The winner earns 5 points.
start-unranked = Ready. A match like this earns no points.
private-room = Private
private-hint = A private room is not listed and cannot be watched.
take-seat = Take a seat
computer-level = The computer’s level
computer-of-level = Computer · level { $level }
level = Level { $level }
ghost = Ghost
other-engine = Another engine…
engine-title = Choose a UCCI or UCI engine
engine-unusable = That program cannot play
engine-cannot-start = The engine could not be started: { $cause }
engine-not-one = It does not answer as an engine for this game.
engine-hung = The engine did not answer in time, and was stopped.
engine-died = The engine has quit.
engine-illegal = The engine answered “{ $text }”, which is not a legal move.
engine-again = Ask the engine again
sit-out = I only watch
sit-out-hint = You start the race, and watch everyone’s progress.
host-watching = Host, watching
leave-heading = Leave this room?
leave-body = The others stay, and the room goes on without you.
back-to-room = Back to the room
start-ready = Ready.
unranked-guest = this hall does not rank a match with a guest in it.
unranked-daily-cap = these players have reached today’s limit of ranked matches with each other.
no-points = No points: { $why }
no-points-next = No points for the next match: { $why }
unranked-other = the hall does not rank it.
kick-proceed = Remove
lock-room = Locked
lock-hint = Only those who are here now, and those whom you invite, can come in.
no-chat = No chat
no-chat-hint = Nobody can write in this room’s chat.
mute = Mute
mute-named = Mute { $name }
unmute-named = Let { $name } speak
hand-over = Hand the room over
hand-over-named = Hand the room to { $name }
hand-over-heading = Hand the room to { $name }?
hand-over-body = They will choose the terms and start the matches. Only they can hand it back.
leave-as-host = You are its host. It will pass to whoever has been here longest.
ready = Ready
want-another = { $count } of { $others } want another round.
wants-another = Wants another round
hopeless = Hardly anyone can sort { $grains } grains in { $seconds } seconds.
absent-heading = { $count ->
    [one] One player is not connected
   *[other] { $count } players are not connected
}
absent-body = If you start now, they lose their seats: { $names }.
absent-wait = Wait for them
absent-start = Start without them
partner-name = The second player’s name
side-of = The side that { $name } takes
side-random = At random
side-first = Moves first
side-second = Moves second
projector = Projector
projector-hint = Fills the screen with the room, the race and the podium. You only watch.
projector-exit = Leave the projector
projector-needs-terms = Leave the projector to choose the grains and the time.
hand-over-watching = You will then be in the next race, unless you leave.
engine-title-caro = Choose a Gomocup engine

## The race

paddy = Paddy
rice = Rice
grain-paddy = Paddy grain { $number }
grain-rice = Rice grain { $number }
basket-paddy = Paddy basket
basket-rice = Rice basket
time-left = Time left
race-hint = Drag each grain to its basket, click a grain and then its basket, or press ← and →.
done = Done!
race-press-done = All sorted. Quick, press “Done!”
race-sent = Waiting for the result…
until-first = End at the first finish
until-all = Go on until everyone finishes
terms-until-all = until everyone finishes
race-waiting = Finished! Waiting for the others…
my-place = Your place
result-finished = You finished too. Well done!
race-time-up = Time is up
race-saving = It is over, but the hall cannot write to its database. It keeps trying.
leave-race = Leave
forfeit-heading = Leave the match?
forfeit-body = Leaving before the end counts as a loss.
keep-playing = Keep playing
forfeit = Leave and lose
call-off-body = Each side has yet to move, so the game will not count.
call-off = Leave
race-place = Place { $rank } of { $count }
race-ready = Get ready
race-hurry = { $count } seconds left
tray = Tray of grains
wrong-basket = Wrong basket
progress-of = Grains sorted by { $name }
race-instruction = Drag each grain to its basket
run-of = { $count } in a row!
road = The road to the festival
in-the-lead = { $name } is in the lead
neck-and-neck = Neck and neck
first-home = First home ({ $time }): { $name }
finished-of = { $count } of { $all } have finished
queued = You are in the next round.
in-the-queue = { $count } waiting for the next round
stop-race = Stop the race
stop-race-heading = Stop the race for everyone?
stop-race-void = It counts for nothing, unless someone has finished by then.
stop-race-places = It ends now, and everyone gets the place that they have reached.
keep-racing = Let it go on

## Board games

computer = Computer
same-screen = At this screen
first-player = First player
second-player = Second player
base-seconds = Clock, in seconds each
increment-seconds = Seconds added a move
no-clock = None
your-turn = Your turn
to-move = { $name } to move
move-pending = Sending your move…
looking-back = Looking back
game-over = The game is over
drawn = A draw
elapsed = Time played
move-back = ‹ Back
move-next = Next ›
move-named = Move { $number }: { $text }
play-on = Play on from here
new-game = New game
rematch = Rematch
resign = Resign
pause-game = Pause
resume-game = Resume
paused = Paused
resign-heading = Resign this game?
who-resigns = Who resigns?
resigns = { $name } resigns
undone-go = { $count ->
        [one] The move that you have undone
       *[other] The { $count } moves that you have undone
    } will be dropped.
offer-draw = Draw?
agree-draw-heading = Do you both agree to a draw?
agree-draw = Agree a draw
offer-takeback = Take back
offer-sent = Waiting for the answer…
offer-declined = Your offer was declined
offered-draw = { $name } offers a draw
offered-takeback = { $name } asks to take a move back
offered-rematch = { $name } offers a rematch, with sides swapped
claim = Claim the win
can-claim = Your opponent has been gone for a minute.
can-claim-in = Your opponent is not connected. You can claim the win in { $count } s.
stall-mine = Move within { $time }, or your opponent can claim the win.
stall-mine-now = Move now: your opponent can claim the win.
stall-theirs = With no move, you can claim the win in { $time }.
stall-theirs-now = Your opponent has not moved for too long.
step-away-heading = Close the window?
step-away-body = The game goes on, and so does your clock. After a minute your opponent can claim the win. The home screen has the way back.
step-away = Close the window
ending-resigned = { $name } resigned.
ending-timeout = { $name } ran out of time.
ending-timeout-draw = The time ran out, but the other side has no piece left to attack with.
ending-claimed = { $name } was gone, or did not move, for too long.
never-began = The game never began
never-began-detail = It ended before each side had moved, so it does not count.
ending-agreed = Both players agreed.
play-on-computer = Play the computer from here
branch-heading = Play differently from here?
branch-body = A new move replaces the { $count ->
        [one] move that follows
       *[other] { $count } moves that follow
    } in this window. A saved file stays as it is.
branch = Play on
copy-moves = Copy the moves
moves-copied = The moves are copied
hint = Hint
hint-move = Hint: { $text }
cell-empty = empty
move-none = No move
said-mark = { $name } marked { $cell }.
throw-keys = Press 1 for rock, 2 for paper or 3 for scissors.
move-first = To the start
move-last = To the end
restart = Restart
next-level = Try level { $level }
premove = Premove: { $text }. A click on the board cancels it.
looking-back-in-turn = You are looking back. Press End to return and move.

## Saved games

continue = Continue
rejoin = Continue your online game
open = Open…
open-title = Open a game
open-button = Open
save-as = Save…
save-title = Save the game
saved-games = Saved games
all-files = All files
game-saved = The game is saved
unsaved-heading = Save this game?
unsaved-body = If you do not, Continue on the home screen keeps it only until you play another.
close-unsaved = Don’t save
replace-kept-heading = Replace your unfinished game?
replace-kept-body = Continue on the home screen holds a game of { $game } with { $count ->
        [one] one move
       *[other] { $count } moves
    }. This game will take its place.
replace-kept = Replace
cannot-open = The game could not be opened
cannot-save = The game could not be saved
ok = OK
error-file-line = { $file }, line { $line }: { $cause }
error-not-for-psq = Only a game of Caro can be saved as .psq or .sgf.
damage-too-large = the file is larger than 128 MiB.
damage-no-game = there is no game here.
damage-broken-tag = a tag must look like [Name "value"].
damage-open-comment = a comment is never closed.
damage-tag = the tag { $name } cannot be “{ $value }”.
damage-psq-header = the header must look like “Piskvorky 20x20, 11:11, 0”, with a square board of 10 to 30.
damage-move = move { $number }, “{ $text }”, cannot be played: { $why }.
move-notation = it is not a move in this game’s notation
move-game-over = the game is already over
move-off-board = it is off the board
move-taken = that cell is taken
move-not-your-pit = that pit is not the mover’s
move-empty-pit = that pit is empty
paste-game = Paste a game or a FEN
pasted-text = The text
choose-game = Which of the { $count } games?
game-length = { $count ->
    [one] { $count } move
   *[other] { $count } moves
}
game-damaged = damaged
cannot-open-whole = Only part of the game can be read
open-part = Open up to there
error-original = { $file } holds other games, or moves that could not be read, which would be lost. Choose another name.
error-unknown-file = { $file } cannot be read as a game, so there is no telling what would be lost. Choose another name.
error-read-only-format = Files of that kind can only be opened. Choose one of the formats in the list.
damage-too-many = the file holds more than { $count } games.
damage-too-long = the game is longer than { $count } moves.
damage-open-variation = a variation is never closed.
damage-cut-short = the file ends too soon.
damage-xqf-version = XQF version { $version } is not known.
damage-start = the starting position cannot be used: { $why }.
move-ambiguous = it could be more than one move
move-misnumbered = its number is out of step, so moves are missing or repeated
damage-cancelled = the reading was cancelled.
damage-xml = it is not well-formed XML.
damage-move-or-remark = “{ $text }” could be the next move, or the start of a remark. Number it, or put the remark in braces.
save-as-named = Save as…
save-anyway = Save without them
loses-heading = { $file } cannot hold all of this game
loses-notes = The notes and side lines would be left out.
loses-clocks = The clocks would be left out.
loses-computer = It would not say which side the computer plays.
loses-tags = Some of the details in its header would be left out.
replace-file-heading = Replace { $file }?
replace-file-body = A file of that name is there already.
replace-file = Replace
opening-file = Opening { $file }
search-games = Search by player, event or date
next-game = Next game
game-of = Game { $number } of { $count }…

## Caro

caro-board = Caro board
board-size = Board size
rule-free = Free: five or more in a row win.
rule-exact = Exact: five win, but six or more do not.
rule-blocked = Blocked: five blocked at both ends do not win.
rule-exact-blocked = Exact and blocked: just five, with an end open.
ending-five = Five in a row.
ending-board-full = The board is full.
side-x = X, first
side-o = O, second
next-mark = Next: { $mark }
move-numbers = Move numbers
move-numbers-hint = Shows on each mark when it was made.
ending-long-line = { $count } in a row.
five-blocked = That five is blocked at both ends, so it does not win.
line-too-long = { $count } in a row does not win: it takes exactly five.

## Ô ăn quan

mandarin-value = A mandarin is worth { $count } citizens.
young-mandarin-off = It can be captured at any time.
young-mandarin-on = Quan non: it is safe until 5 citizens lie beside it.
throw-title = Who starts?
throw-chant = Rock, paper, scissors!
throw-choose = { $name }, choose in secret.
throw-waiting = Waiting for the other hand…
throw-tie = A tie!
throw-starts = { $name } starts.
throw-time = In { $count } s, a hand is thrown for whoever has not chosen.
rock = Rock
paper = Paper
scissors = Scissors
pit = Pit { $number }
sow-left = Sow to the left
sow-right = Sow to the right
choose-pit = Choose a pit, or drag it left or right.
choose-direction = Now choose a direction.
sowing-speed = Sowing speed
skip = Skip
step-sow = Sowing…
step-pick-up = Picking up { $count }
step-capture = { $name } captures { $count }!
step-capture-mandarin = { $name } captures the mandarin, and { $count } more!
step-spare = That mandarin is too young to capture.
step-borrow = { $name } borrows { $count }
step-refill = { $name } refills an empty row
step-gather = Each side takes what is left in its row.
tally-citizens = { $count ->
    [one] { $count } citizen
   *[other] { $count } citizens
}
tally-mandarins = { $count ->
    [one] { $count } mandarin
   *[other] { $count } mandarins
}
tally-row = { $count } in the row
tally-lent = { $count } lent
tally-borrowed = { $count } borrowed
ending-mandarins = Both mandarin pits are empty.
ending-no-refill = Too few citizens were left to refill a row.
ending-repetition = The same position came up three times.
throw-waiting-for = Waiting for { $names }…
pit-with-mandarin = Mandarin’s pit: the mandarin and { $citizens }
pit-without-mandarin = Mandarin’s pit: no mandarin, { $citizens }
said-sowing = { $name }: { $turn }. { $count } in all.
pit-far = Far pit { $number }
is-sowing = { $name } is sowing…
sown-left = Pit { $number }, to the left
sown-right = Pit { $number }, to the right
takes = Takes { $what }
takes-both = Takes { $mandarins } and { $citizens }
stops-at-mandarin = Stops at a mandarin’s pit
stops-two-empty = Stops at two empty pits
stops-young = Stops at a young mandarin
step-at-mandarin = The next pit is a mandarin’s, so the turn ends.
step-two-empty = The next two pits are empty, so the turn ends.
guide-go-on = Go on
guide-start = Whoever wins more stones wins the game. The bottom row is yours. Click the green pit.
guide-direction =
    Now click an arrow.
    ← { $left }
    → { $right }
guide-suggest = Your turn. The green pit wins some stones. You may choose another too.
guide-any = Your turn. No pit wins stones this time, so choose any in your row.
guide-sowing = You pick up all the stones in that pit. Then you drop one in each pit on the way.
guide-sowing-on = The hand is empty, and the next pit has stones. So we pick those up, and go on.
guide-capture = The next pit is empty. So the stones in the pit after it are won! Each is 1 point.
guide-mandarin = After the empty pit comes the big stone, the mandarin. It is won too, and is worth 5!
guide-at-mandarin = The next pit is the big round one. Nobody may pick it up, so the turn is over.
guide-two-empty = The next two pits are both empty. There is nothing to win, so the turn is over.
guide-other-side = Now it is the turtle’s turn. It picks a pit in the top row.
guide-refill = That row is empty. Its player puts back one won stone in each pit.
guide-loan = There are not enough stones for the empty row. Some are borrowed, and paid back at the end.
guide-gathering = The game is over. Each player takes the stones left in their own row.
guide-end = Whoever has more points wins. Now you know how to play!

## Cờ tướng

co-tuong-board = Cờ tướng board
colour-red = Red
colour-black = Black
colour-green = Green
colour-to-move = { $colour } to move
flip-board = Flip the board
look = Pieces and notation
look-pieces = Pieces
look-characters = Characters
look-names = Vietnamese names
look-against = Red plays against
look-notation = Notation
look-no-font = Chinese characters need a CJK font, such as Noto Serif CJK.
notation-vietnamese = Vietnamese
notation-chinese = Chinese
copy-fen = Copy the FEN
fen-copied = The position’s FEN is copied
fen-shape = a FEN has ten ranks of nine points, and then w or b for the mover
fen-count = each side must have one general, and no more pieces than a game starts with
fen-bounds = a general or an advisor is outside its palace, or an elephant is across the river
piece-general = general
piece-advisor = advisor
piece-elephant = elephant
piece-horse = horse
piece-chariot = chariot
piece-cannon = cannon
piece-soldier = soldier
in-check = Check!
illegal-move = Not allowed: { $why }.
illegal-no-piece = the mover has no such piece there
illegal-own-piece = a piece of the same side stands there
illegal-general = a general moves one step along a line
illegal-advisor = an advisor moves one step diagonally
illegal-elephant = an elephant moves two steps diagonally
illegal-horse = a horse moves one step straight and then one diagonally
illegal-straight = chariots and cannons move along the lines
illegal-soldier = a soldier moves one step, and never back
illegal-path = a piece stands in the way
illegal-leg = the horse’s leg is blocked
illegal-eye = the elephant’s eye is blocked
illegal-screen = a cannon captures over exactly one piece
illegal-palace = generals and advisors stay in the palace
illegal-river = an elephant cannot cross the river
illegal-not-across = a soldier moves sideways only once it has crossed the river
illegal-still-in-check = the general would be left in check
illegal-into-check = the general would come into check
illegal-facing = the generals would face each other
offence-check = giving check on every move
offence-check-over-chase = giving check on every move, which is graver than a chase
offence-chase = chasing one { $piece } on every move
warning-offence = { $name } is { $offence }, and loses if the position comes up a third time.
warning-repetition = This position has come up before. A third time is a draw.
ending-checkmate = Checkmate.
ending-stalemate = Stalemate: a side with no legal move loses.
ending-no-capture = Each side made 50 moves without a capture.
ending-no-attackers = Neither side has a piece that can cross the river.
ending-offence = { $name } lost by { $offence }, until the position came up a third time.
ending-both-check = The position came up three times, with both sides giving check on every move.
ending-both-chase = The position came up three times, with both sides chasing on every move.
fen-facing = the generals face each other
illegal-diagram = the side that is not to move is in check
ending-diagram = The side that is not to move is in check, so play cannot go on from this diagram.
piece-coloured = { $colour } { $piece }
point-chosen = { $point }: { $holds }, chosen
point-in-reach = { $point }: { $holds }, within reach
said-move = { $name }: { $piece } from { $from } to { $to }.
said-capture = { $name }: { $piece } from { $from } takes the { $taken } on { $to }.
side-red = Red, first
side-black = Black, second
captured = Has taken: { $pieces }
captured-none = Has taken nothing

## The result

result = Result
you-win = You win!
wins = { $name } wins
no-winner = Nobody won
result-won = Off to the festival, with { $count } more points.
result-drew = It is a draw, so you earn { $count } point.
result-lost = No points this time. Another go?
result-away = You were not connected at the end, which counts as a loss.
result-unranked = A match like this earns no points.
my-time = Your time
my-best = Your best with { $grains } grains
beaten-best = A new best!
no-best = None yet
race-time = { $seconds } s
outcome-win = Won
outcome-draw = Drew
outcome-loss = Lost
outcome-left = Left
change-settings = Change the terms
play-again = Play again
voided = The match was called off
voided-detail = It could not be played to its end, so nobody wins or loses.
voided-cut-off = Everyone in it had lost their connection, so nobody wins or loses.
my-place-today = Your place today
my-grains = Grains sorted
faster-by = { $time } faster
first-best = Your first!
first-win = You have beaten the { $speed } computer!
first-win-next = Your first time. Tấm is off to the festival. Can you beat the { $speed } one too?
first-win-top = Your first time, and no computer is faster. Only your own best is left to beat.
next-speed = Race the { $speed } one
next-round = Next round
voided-called-off = The host stopped the race, so nobody won or lost.

## Profiles and replays

profile = Profile
my-profile = My profile
profile-named = The profile of { $name }
totals = { $points } · won { $wins }, drew { $draws }, lost { $losses }
best-times = Best race times
with-grains = { $count } grains
matches = Matches
no-matches = No match has been played yet.
earlier-matches = Earlier matches
racers = { $count } racers
replay = Replay
replay-named = Replay { $name }
replay-play = Play
replay-pause = Pause
replay-time = Time in the race
replay-follow = Follow { $name }
race-ghost = Race the ghost
ghost-hint = Race this run of { $name }’s on the same grains, for no points.
totals-note = Only ranked matches count in these totals.
back-to-list = Matches
outcome-hosted = Hosted
all-outcomes = All
only-game = Only { $game }
reason-finished = played out
reason-timeout = out of time
reason-resigned = resigned
reason-agreed = agreed
reason-abandoned = left
race-it = Race it
plot-title = Your last { $count } finishes with { $grains } grains
plot-named = Plot the times with { $grains } grains
no-such-matches = No such match has been played.

## The leaderboard

leaderboard = Leaderboard
all-games = All games
period-all = All time
period-month = This month
period-week = This week
period-day = Today
column-rank = Rank
column-name = Name
column-points = Points
column-wins = Wins
column-draws = Draws
column-losses = Losses
board-top = Top
board-mine = Find me
board-empty = No ranked match yet. Play another person to get on the board.
board-without-me = You are not here yet. Play another person to get on the board.
open-in-browser = Open in a browser

## How to play

help-tale = Tấm may go to the festival only once she has sorted the mixed paddy and rice. In the tale, sparrows help her. Here it is up to you.
help-room-title = Gather in a room
help-room = Invite players, read them the room’s code, or add a computer. The host chooses the grains and the time, and everyone gets the same tray.
help-paddy-title = This is paddy
help-paddy = Golden, ribbed and pointed. It goes in the golden basket, on the left.
help-rice-title = This is rice
help-rice = White, smooth and round. It goes in the white basket, on the right.
help-sort-title = Empty your tray
help-sort = Drag each grain to its basket, or click the grain and then the basket. The wrong basket sends it back.
help-win-title = Press “Done!” first
help-win = The first to press it earns 5 points. If time runs out, everyone still racing earns 1. Leaving is a loss, and a race with a computer earns nothing.
help-sow-story = Children draw this board on a courtyard and play it with pebbles. Whoever captures more wins.
help-sow-start-title = Citizens and mandarins
help-sow-start = The five squares on your side are yours, with 5 citizens each. A citizen is worth 1, and the mandarin at each end 5. Rock, paper, scissors decides who starts.
help-sow-scatter-title = Sow
help-sow-scatter = Pick up one of your pits and drop one pebble in each pit, either way round. If the next square has pebbles, pick those up and sow on. If it is a mandarin’s pit with anything in it, your turn ends.
help-sow-capture-title = Capture
help-sow-capture = If the next pit is empty, take everything in the pit beyond it, and again while empty and full pits alternate. Two empty pits capture nothing.
help-sow-end-title = Refill, and count
help-sow-end = With an empty row, put one captured citizen in each pit, borrowing what you lack. When both mandarin pits are empty, add your own row, repay your loans, and count.
help-caro-story = The game of every school exercise book: X and O take turns on squared paper, and X goes first.
help-caro-five-title = Five in a row
help-caro-five = Click an empty cell to mark it. Five across, down or diagonally win. A full board is a draw.
help-caro-blocked-title = Blocked at both ends
help-caro-blocked = Under the Blocked rules, five with an opponent’s mark at each end do not win. The edge of the board does not block.
help-caro-six-title = Six or more
help-caro-six = Under the Exact rules, a longer line does not win. The host chooses the rule, and it shows beside the board.
help-co-tuong-story = Two armies face each other across a river, and Red moves first. Drag a piece, or click it and then a point. A piece captures by landing on another.
help-general-title = The general (Tướng)
help-general = One step along a line, inside the palace. The two generals may never face each other on an open file, which is why this one cannot step left.
help-advisor-title = The advisor (Sĩ)
help-advisor = One step diagonally, inside the palace.
help-elephant-title = The elephant (Tượng)
help-elephant = Two steps diagonally, and never across the river. A piece on the point in between, its eye, blocks it.
help-horse-title = The horse (Mã)
help-horse = One step along a line and then one diagonally outwards. It does not jump: a piece on the first step blocks its leg.
help-chariot-title = The chariot (Xe)
help-chariot = Any distance along a line, until it meets a piece. It is the strongest of them all.
help-cannon-title = The cannon (Pháo)
help-cannon = It moves like a chariot, but captures only by jumping over exactly one piece, of either side.
help-soldier-title = The soldier (Tốt)
help-soldier = One step forward. Once across the river it may also step sideways. It never goes back.
help-mate-title = Check and checkmate
help-mate = A general under attack is in check, and must be saved at once. A player with no legal move loses, in check or not.
help-repetition-title = Repetition and draws
help-repetition = When a position comes up a third time, a side that checked on every move loses. So does one that kept chasing an unprotected piece, or a chariot with a lesser piece. Otherwise it is a draw, as are 50 moves each without a capture. You are warned one repetition before.
help-notation-title = Reading the moves
help-notation = P2-5 is the cannon (Pháo) on file 2 going sideways to file 5. Each player counts the files from their own right. A dot is forward and a slash is back, followed by the number of steps, or for a piece that moves diagonally the file reached.

## Settings

settings = Settings
sound = Sound
play-music = Play music
stop-music = Stop music
my-music = My music
choose-my-music = My music…
choose-files = Choose files…
music-files = { $count } files
music-unplayable = “{ $name }” cannot be played.
no-speaker = No sound device was found. The sound will start when there is one.
volume-music = Music
volume-countryside = Countryside
volume-effects = Effects
tune-all = All in turn
tune-road = The Road to the Festival
tune-moon = Moon over the Village Hall
tune-kite = A Kite Full of Wind
tune-rice-drum = The Rice Drum (folk song)
tune-stork = The Gliding Stork (folk song)
tune-flower-dance = The Flower Dance (folk song)
language = Language
theme = Appearance
as-system = System
language-as-system = The system’s language
theme-as-system = The system’s appearance
theme-light = Light
theme-dark = Dark
all-sound = All sound
music-and-countryside = Music and countryside
what-to-play = What to play
sound-is-on = The sound is on.
sound-is-off = The sound is off. Ctrl+M turns it on.

## Keys

shortcuts = Keyboard shortcuts
keys-everywhere = Everywhere
keys-next = Next control
keys-accept = Accept an invite or offer
keys-decline = Decline it
keys-answer = Alt+Y accepts, and Alt+N declines.
keys-sound = Sound on or off
keys-paddy = Send the ringed grain to the paddy basket
keys-rice = Send it to the rice basket
keys-boards = Board games
keys-look = Move about the board
keys-choose = Mark, pick up or put down
keys-sow = Sow the chosen pit
keys-let-go = Put it back
keys-throw = Rock, paper, scissors
keys-undo = Back a move
keys-redo = Forward a move
keys-dismiss = Close the chat or a page
keys-edge = To the edge
keys-step = Step through the game, when not moving about the board

## About

version = Version { $version }
about-what = Hội Làng, “the village festival”, is a hall of Vietnamese folk games that a family, a class or a club can run for itself.
about-tale = The grain race comes from the folk tale Tấm Cám. Ô ăn quan is played in village courtyards, Caro in school exercise books, and Cờ tướng at every pavement tea stall.
about-licence = © 2026 the Hội Làng contributors. Free software under the MIT licence, with no warranty.
about-traditions = The traditions
about-art-title = Pictures and music
about-art = The pictures follow the woodblock prints of Đông Hồ village. Trống cơm, Cò lả and Xòe hoa are traditional melodies, newly arranged. The other music is newly written, in the manner of the đàn tranh zither and the bamboo flute. All of it is played by the game’s own synthesiser.
about-makers-title = The makers
about-makers = Apart from those three melodies, the code, pictures, music and words were all made for this project by AI models.
about-licence-title = Licences
about-libraries = It is built on GTK, libadwaita and ALSA (LGPL 2.1), Symphonia (MPL 2.0), SQLite (public domain), and actix, SeaORM, rodio, resvg, Fluent and other Rust crates (mostly MIT or Apache 2.0).

## Failures

error-name-length = A name has 2 to 40 characters.
error-name-start = A name starts with a letter or a digit.
error-name-character = A name cannot hold “{ $character }”. Use letters, digits, spaces, and . _ - ’
error-name-taken = Someone in this hall has that name already, or one that looks like it. Choose another.
error-invalid-name = This hall does not allow that name.
error-weak-password = That password is too short. Use at least 8 characters.
error-passwords-differ = The two passwords are not the same.
error-bad-credentials = The name or the password is wrong.
error-current-password = The current password is wrong.
error-bad-token = You have been signed out. Please sign in again.
error-rate-limited = Too many tries. Wait { $seconds } s.
error-address = That is not an address. It should look like 192.168.1.20 or hall.example.org:8484.
error-unknown-host = No computer called { $address } was found. Check the spelling and your network.
error-nothing-listening = No hall is running at { $address }. Check the address and the port.
error-no-answer = { $address } does not answer.
error-unreachable = { $address } cannot be reached: { $cause }
error-not-a-hall = Something answers at { $address }, but it is not a hall.
error-gateway = The hall at { $address } was not reached: a server on the way answered “{ $status }”.
error-proxy = The proxy in HTTPS_PROXY did not connect to the hall: { $cause }
error-foreign-origin = This hall answers only to its IP address or its .local name.
error-disconnected = There is no connection to the hall just now.
error-protocol = This hall needs another version of Hội Làng.
error-storage = The hall cannot use its database just now. Try again soon.
error-hall-stopping = The hall is closing.
error-node-unreachable = Part of the hall is not answering. Try again in a moment.
error-internal = Something has gone wrong in the hall. Try again.
error-too-slow = The connection is too slow just now. Try again.
error-local-hall = The hall on this computer could not open: { $cause }
error-profile-not-saved = Your settings cannot be kept in { $path }: { $cause }
error-profile-set-aside = Your settings were damaged, so new ones were started. The old file is kept as { $path }.
error-room-code = A room code has six digits.
error-no-such-room = No room has that code.
error-room-full = That room is full.
error-match-in-progress = That room is in the middle of a match. Try again when it ends.
error-already-in-room = You are in a room already.
error-not-in-room = You are no longer in that room.
error-not-host = Only the host can do that.
error-player-offline = That player has gone offline.
error-player-busy = That player is in a match.
error-already-seated = That player is in your room already.
error-no-such-invite = That invite has expired.
error-cannot-offer = You have asked already. Ask again later.
error-not-a-local-game = That is only for a game at one screen or against the computer.
error-illegal-move = That move is not allowed.
error-not-your-turn = It is not your turn.
error-not-playing = The match is over.
error-no-such-match = The hall no longer has that match.
error-no-such-player = That player is no longer here.
error-invalid-settings = This room cannot be set up that way.
error-no-such-offer = That offer has lapsed.
error-cannot-claim = Your opponent is back, or has just moved.
error-other = The hall refused: { $message }
error-chat-too-fast = Not so fast. Wait a moment, and send it again.
error-chat-off = Chat is turned off here.
error-blocked = That player does not want to play with you.
error-too-many-blocked = You cannot block any more players.
error-player-changed = A player here has just been renamed or removed by the hall’s admin. Try again in a moment.
error-hall-full = The hall is full just now. Try again in a moment.
error-banned = This account is banned from the hall.
error-invite-code = The invite code is wrong. Ask the hall’s admin for it.
error-guests-off = This hall takes no guests. Make an account with a password.
error-certificate = The certificate of { $address } cannot be trusted, so nothing was sent. { $why }
certificate-unknown = This computer does not know who signed it. Get the certificate from the hall’s admin, and start with: SSL_CERT_FILE=hall.crt hoilang
certificate-wrong-name = It is for another name. Ask the hall’s admin which address to use.
certificate-out-of-date = It has expired, or this computer’s date is wrong.
certificate-invalid = It is not a valid one for a server, so the hall’s admin has to make a new one.
error-room-locked = The host has locked that room. Ask them for an invite.
error-muted = You have been muted, and cannot chat just now.
error-cannot-call-off = You are in this race and it has begun, so it cannot be called off.

## The leaderboard's web page

web-stale = The hall is not answering, so this table may be out of date.
web-empty = No ranked match yet. Come and play!
web-points = A win earns 5 points and a draw 1
web-players = Players
web-other-language = Tiếng Việt

## Ratings
ratings = Ratings
my-rating = Your rating: { $rating }
ratings-note = A rating with a “?” is provisional, and is not listed. It settles after about 15 ranked games.
ratings-empty = Nobody has a settled rating in this game yet.
rated-games = { $count ->
    [one] { $count } game
   *[other] { $count } games
}
rating-plot = Rating in { $game }

## Contests
standings = Standings
round = Round { $number }
bye = Bye
by-forfeit = Forfeit
organiser = The organiser
entrant-withdrawn = Withdrawn
contests = Contests
contest = Contest
no-contests = There is no contest yet. Anyone can hold one.
earlier-contests = Earlier contests
open-named = Open { $name }
new-contest = New contest
contest-name = The contest’s name
contest-of = { $game } contest
create-contest = Make the contest
format-swiss = Swiss
format-round-robin = Round robin
format-knockout = Knockout
format-series = Series
about-swiss = Everyone plays in every round, against someone with the same score. It suits a class.
about-round-robin = Everyone meets everyone once. It suits a small club.
about-knockout = Whoever loses is out. A draw is played again with sides swapped.
about-series = In each round everyone sorts the same tray. The better your place, the more points you score.
rounds = Rounds
rounds-auto = Auto
rounds-planned = { $count ->
    [one] It is to have { $count } round.
   *[other] It is to have { $count } rounds.
}
round-of = Round { $number } of { $rounds }
contest-open = Not begun
contest-ended = Ended
entrants = { $count ->
    [one] { $count } entrant
   *[other] { $count } entrants
}
no-entrants = Nobody has entered yet.
organised-by = Organised by { $names }
champion = The winner: { $name }
score = { $score } points
race-is-on = The race is on.
race-is-due = Waiting for the racers.
games-left = { $count ->
    [one] { $count } game to go.
   *[other] { $count } games to go.
}
next-round-soon = The next round starts by itself.
next-round-waits = The organiser starts the next round.
you-have-asked = You have asked to enter. The organiser will decide.
you-have-entered = You have entered. When a round starts, you are taken to your match.
you-have-a-bye = You have no opponent in this round.
you-wait-for = You play { $name }, as soon as you are both here.
you-wait-for-racers = Your race starts when the others are here.
your-standing = Your rank: { $rank }. Your score: { $score }.
entrant-excused = Excused
tab-round = Rounds
tab-bracket = Bracket
tab-cross-table = Cross-table
tab-boards = Boards
column-total-time = Total time
cross-key-series = Each racer’s place in each round.
cross-key-round-robin = The score against the player on each line.
cross-key-swiss = The score in each round, and in brackets the opponent’s line.
heat = Heat { $number }
earlier-round = Earlier round
later-round = Later round
start-round = Start round { $number }
enter-contest = I want to play
withdraw = Withdraw
withdraw-heading = Withdraw from the contest?
withdraw-body = You keep your score. Only the organiser can let you back in.
enter-group = Enter a group
enter-player = Enter a player
enter-player-body = A latecomer starts with no score.
player-name = The player’s name
admit = Admit
auto-rounds = Rounds start by themselves
auto-rounds-hint = Each round but the first starts 15 seconds after the last has ended.
open-entry = Anyone may enter
open-entry-hint = Otherwise they ask, and you admit them.
more = More…
let-play = Let them play again
excuse = Excuse them for now
withdraw-other = Withdraw them
excuse-body = Nobody waits for someone who is excused or has withdrawn. They keep their score, and gain no more.
set-result = Set the result
ruling-body = This changes only the contest’s standings.
ruling-stops-game = Their game is being played. It is called off.
both-lose = Both lose
enter-time = Enter a time…
was-absent = Absent
change-rounds = Change the number of rounds
change-grace = Change the wait for absentees
grace-body = Whoever has not come by then loses the round. It is now { $minutes } min.
minutes = { $count ->
    [one] { $count } minute
   *[other] { $count } minutes
}
days = { $count ->
    [one] { $count } day
   *[other] { $count } days
}
add-organiser = Name another organiser
add-organiser-body = They can do all that you can in this contest.
end-contest = End the contest early
end-heading = End the contest now?
end-body = The standings become final, and any running matches are called off.
end-proceed = End it
delete-contest = Delete the contest
delete-contest-heading = Delete the contest?
delete-contest-body = Its standings go for good. Its matches stay in their players’ histories.
spreadsheet = Spreadsheet…
print = Print…
save-results = Save the results
saved-and-opened = { $file } has been saved, and is opening.
saved-not-opened = { $file } has been saved. No program here opens it.
contest-calls = Your match in { $name } is ready.
contest-calls-within = Come within { $minutes } min, or you lose it.
go-to-my-match = Go
later = Later
error-needs-entrants = A round needs two entrants who are playing.
error-no-such-contest = There is no such contest. It may have been deleted.
error-not-organiser = Only the contest’s organiser can do that.
error-not-asked = You can enter only those who have asked, or who are in a group with you.
error-not-entered = That player has no part in it.
error-contest-full = The contest is full.
error-too-many-contests = You have too many contests that have not ended.
error-contest-begun = The contest has gone too far for that.
error-contest-ended = The contest has ended.
error-round-running = The round is still being played.
error-too-many-rounds = There are too few entrants for so many rounds. Enter more, or lower the rounds under More.
error-cannot-pair = No round is left in which nobody would meet twice. End the contest under More.
back-to-contest = Back to the standings

## Classes and keepers
keeping = Classes
groups = Classes and groups
no-groups = The hall has no groups. Its keeper makes them under Classes.
no-groups-yet = Import a class list, or drop its file here.
whole-hall = The whole hall
choose-group = Whose leaderboard?
members = { $count ->
    [one] { $count } member
   *[other] { $count } members
}
no-members = It has no members yet.
new-group = New group
group-name = The group’s name, such as 7B
add-member = Add a player
add-member-body = For someone who has an account already. To make accounts, import a list.
remove-member = Take out of the group
remove-member-heading = Take { $name } out of { $group }?
remove-member-body = They keep their account.
sign-out-group = Sign the whole class out
sign-out-group-heading = Sign everyone in { $group } out?
sign-out-group-body = Their computers go back to the sign-in screen, ready for the next class. Anyone in a match loses it.
new-slips = New passwords for all
new-slips-heading = Give everyone in { $group } a new password?
new-slips-body = The old slips stop working, and everyone is signed out.
make-passwords = Make passwords
rename = Rename
new-name = The new name
delete-group = Delete the group
delete-group-heading = Delete { $group }?
delete-group-body = Its members keep their accounts. Importing their list again would make new ones.
find-player = Find a player
manage = Manage
manage-named = Manage { $name }
reset-password = New password
reset-named = New password for { $name }
reset-heading = Give { $name } a new password?
reset-body = They are signed out, and can sign in with it at any computer.
make-password = Make a password
new-password-of = This is the new password of { $name }. It is shown only now.
keeper-mute = Mute
keeper-unmute = Let them chat again
mute-body = They can play, and cannot chat. For how long?
ban = Ban
unban = Lift the ban
ban-body = They are put out of the hall, and lose any match that they are in. For how long?
for-good = For good
is-muted = Muted: { $time }
is-banned = Banned: { $time }
void-matches = Void all their matches
void-heading = Void every ranked match of { $name }?
void-body = Everyone in those matches loses the points and the rating that they gave. The player’s times for the daily tray go too. It cannot be undone.
void-proceed = Void them
keeper-done = Done.
send-notice = Send a notice
notice = Notice
notice-body = Everyone in the hall sees it at once.
notice-from = A notice from { $name }
record = What has been done
record-empty = What keepers and admins do is recorded here.
by-command = A command on the server
did-rename = Renamed
did-mute = Muted
did-unmute = Unmuted
did-ban = Banned
did-unban = Ban lifted
did-reset = New password
did-void = Matches voided
did-import = Accounts made
did-create-group = Group made
did-delete = Deleted
did-add-member = Added to a group
did-remove-member = Taken out of a group
did-sign-out = Signed out
did-promote = Made a keeper
did-demote = No longer a keeper
import-list = Import a class list
import-title = A class list
class-lists = Spreadsheets and text
choose-list = Choose a file…
paste-names = Or type or paste the names, one on each line:
drop-a-list = Choose a spreadsheet, or drop it here. Nothing is made until you have checked the names.
what-is-understood = The names
names-understood = { $count ->
    [one] { $count } name
   *[other] { $count } names
}
left-out = Rows that are not pupils ({ $count }): { $rows }
name-was-taken = Someone else has this name, so it has a number.
in-the-group-already = In the group already
name-the-group = Give the group a name.
make-accounts = { $count ->
    [one] Make { $count } account
   *[other] Make { $count } accounts
}
passwords-made = { $count ->
    [one] { $count } password for { $group }
   *[other] { $count } passwords for { $group }
}
slips-once = They are shown only now. Print them, and give each pupil their own.
save-slips = Save and print the slips…
slips-unsaved-heading = Leave without the slips?
slips-unsaved-body = These passwords cannot be shown again. You would have to make new ones.
slips-leave = Leave
list-too-large = The file is larger than 4 MiB.
list-unreadable = This is not a spreadsheet or text that can be read. Save the list as .xlsx, .ods or .csv.
list-no-names = No names were found.
list-too-many = It has { $count } names, and a list has at most { $most }.
list-unclear = It is not clear which column holds the names. Write “Name” above that one alone.
list-sheets = It has a list on each of the sheets { $sheets }. Name the group after one of them.
list-bad-name = Row { $row }, “{ $text }”, is not a name. { $cause }
list-missing-name = Row { $row } has a number and other details, but no name.
error-not-keeper = Only a keeper of the hall can do that.
error-is-keeper = That cannot be done to a keeper.
error-no-such-group = No group has that name.
error-group-full = The group is full.
confirm = OK
dismiss = Dismiss

## Pages to print
column-buchholz = Buchholz
column-total-seconds = Total seconds
column-seconds = Seconds
column-opponent = Opponent
column-side = Side
column-note = Note
certificate = Certificate
prize-1 = First prize
prize-2 = Second prize
prize-3 = Third prize
print-hint = Press Ctrl+P to print. This line is not printed.
slips-title = Sign-in slips
slips-hint = Press Ctrl+P to print, and cut along the lines. The passwords cannot be shown again.

## In a browser
web-play = Play
web-latest = Latest matches
web-not-found = The hall has no such page
web-needs-script = Playing needs JavaScript. Turn it on, or use another browser.
web-scan = Scan to play on a phone
web-guest-hint = A guest needs no password, and is remembered in this browser.
web-aim = Tap near a cell to look closer, then tap the cell.
web-whole-board = Whole board
web-choose-pit = Choose a pit in the near row.
web-send = Send
web-long-line = More than five in a row.
web-offence = The position came up three times, and the side that forced it loses.
web-blocked = { $name } is blocked.
web-sending = Sending…
web-members-play = Members find the leaderboard under “Play”.

## The study board
study = Study
study-which = Which game would you like to study?
study-more = More for this study
new-study = New study…
study-unsaved-heading = Save this study?
study-unsaved-body = What you have added is in no file yet.
no-study-online = The study board waits until your game is over.
moves = Moves
previous-move = Previous move
next-move = Next move
promote-line = Make this the main line
delete-line = Delete this move and what follows
undo-edit = Undo the last change
note = Note
note-prompt = Write a note…
analysis = Analysis
analyse-with = Analyse with
built-in-engine = Built-in engine
outside-engine = Engine
engine-options = Options of { $name }…
engine-options-body = An empty box has the engine’s usual value.
wins-in = wins in { $count }
loses-in = loses in { $count }
score-wins = wins
score-loses = loses
score-draws = draws
it-wins = It wins, whatever the other side does.
it-draws = It draws, and nothing wins.
all-lose = Against the best play, every move loses.
review = Review
reviewing = Looking for mistakes…
stop-review = Stop
review-plot = The score through the game
review-clean = No mistake was found.
review-found = { $count ->
    [one] { $count } move could have been better.
   *[other] { $count } moves could have been better.
}
review-stopped = The review was stopped. Marked so far: { $count }.
review-fault = { $mark }: { $played }. Better was { $best }.
inaccuracy = Inaccuracy
mistake = Mistake
blunder = Blunder
next-mistake = Next mistake
retry = Try again
retry-task = Find a better move than the one that was played here.
back-to-review = Back to the review
play-from-here = Play on…
play-from-here-heading = Play from this position
play-as = You play
play-as-mover = The side to move
play-as-other = The other side
play-as-both = Both
play-against-level = Against level
set-up = Set up a position…
set-up-heading = Set up a position
set-up-done = Use this position
set-up-clear = Clear
set-up-refused = That cannot be played: { $why }.
set-up-in-check = The side that is not to move is in check.
set-up-marks = X needs as many marks as O, or one more. Now X has { $xs } and O has { $os }.
set-up-over = That game is over already.
set-up-sowing = The near side is to move. The far side has captured the citizens that are left.
set-up-in-pit = In its pit
set-up-near = Near side
set-up-far = Far side
set-up-near-pit = Near pit { $number }
set-up-far-pit = Far pit { $number }
set-up-left = Left mandarin
set-up-right = Right mandarin
set-up-captured = Citizens that the near side has captured
set-up-too-many = There are only 50 citizens, and that takes { $count }.
set-up-nothing-to-sow = The near side needs something to sow, and a mandarin’s pit must hold something.
puzzle = Puzzle
puzzles = Puzzles
puzzle-of-the-day = Puzzle of the day
solve-todays = Solve today’s
solved-today = Solved. There is a new one tomorrow.
puzzle-grade = Grade { $grade }
puzzle-task = { $count ->
    [one] Win with one move.
   *[other] Win in { $count } moves.
}
classics = Classics of the Ming dynasty
classic-credit = From the manual Shi Qing Ya Qu.
lessons = Lessons
solve = Solve
solve-named = Solve: { $name }
show-solution = Show the solution
next-puzzle = Next one
skip-puzzle = Another one
study-puzzle = Study this position
attempt-no-win = No win was found after that. Try another move.
attempt-wrong = Not that one. Try another move.
attempt-go-on = Good. Go on!
attempt-better = Yes, that is a good move.
attempt-solved = Solved!
attempt-shown = This is the solution.
lesson-chariot = It goes any distance in a straight line. Take the horse.
lesson-horse = It goes one step straight and one aslant, unless a piece blocks the first. The chariot is out of its reach: take what it can.
lesson-cannon = It moves as a chariot does, but takes only by leaping one piece. Take the chariot.
lesson-soldier = It steps forward, and once across the river sideways too. Take the horse.
lesson-advisor = It steps aslant, and never leaves the palace. Take the intruder.
lesson-elephant = It goes two steps aslant, unless a piece stands between. One of its two ways is blocked: take what it can.
lesson-general = The two generals may never face each other on an open file, so yours guards the middle from afar. Mate with the chariot.
lesson-two-cannons-title = Two cannons
lesson-two-cannons = One cannon is the other’s screen, and nothing can step between. Mate with one move.
lesson-five-title = Five in a row
lesson-five = You are X, and have four in a row. Make it five.
lesson-block-four-title = Block a four
lesson-block-four = O has four in a row, and wins next unless you block it.
lesson-open-four-title = The open four
lesson-open-four = A four with both ends free cannot be stopped. Make one, and then win.
lesson-block-three-title = Block an open three
lesson-block-three = Three with both ends free become an open four next. Block O’s now.
lesson-four-three-title = A four and a three
lesson-four-three = One mark makes a four and an open three. O must block the four, and the three then wins.
lesson-two-threes-title = Two threes
lesson-two-threes = One mark makes two open threes, and O can block only one. Find it, and win.
puzzle-another-way = That wins too. Play it out.
analysis-hint = Show the best moves here, and how the side to move stands after each
score-bar = Who is ahead
study-this-game = This game
study-earlier = The study that you left
classic = Classic { $number }
