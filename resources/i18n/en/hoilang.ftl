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

## Home

tagline = Vietnamese folk games, for the whole village
your-name = Your name
play-here = Play on this computer
join-hall = Join a hall
how-to-play = How to play
about = About

## Joining a hall

hall-address = The hall’s address
address-hint = Ask whoever runs the hall. A name or an IP address will do.
address-example = For example, 192.168.1.20:8484
connect = Connect
known-halls = Halls you have visited
enter = Enter
enter-named = Enter { $name }
forget = Forget
forget-named = Forget { $name }
forget-heading = Forget this hall?
forget-body = { $name } is a guest there and has no password, so that account and its points would be lost for good.
hall-moved = You know this hall from { $address }. If you trust its new address, you can carry on there.
continue-as = Continue as { $name }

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

## The lobby

lobby = Lobby
rank = Rank { $rank }
unranked = Not ranked yet
race-blurb = Be first to sort the paddy from the rice.
create-room = Create room
race-computer = Race the computer
have-a-code = Has a friend given you a code?
room-code = Room code
join-room = Join
players = Players
search-players = Search by name
no-players-found = Nobody has a name like that.
nobody-else = Nobody else is here yet. The computer is always ready for a race.
status-online = Online
status-in-room = In your room
status-playing = Playing
status-offline = Offline

## Invites

invite = Invite
invited = Invited
invite-named = Invite { $name }
invited-by = { $name } invites you to Tấm nhặt thóc
accept = Accept
decline = Decline
invite-declined = { $name } declined your invite
invite-expired = { $name } did not answer your invite

## The room

room = Room
leave-room = Leave room
copy-code = Copy the code
code-copied = The code is copied
in-the-room = In the room: { $count } of { $seats }
host = Host
now-host = You are the host now
seat-lost = Your room closed while you were away
connection-lost = Connection lost
add-computer = Add a computer:
add-computer-named = Add a computer: { $speed }
computer-badge = Computer · { $speed }
speed-slow = Slow
speed-steady = Steady
speed-fast = Fast
remove = Remove
remove-named = Remove { $name }
grains = Grains
seconds = Time in seconds
not-chosen = Not chosen yet
start = Start
start-needs-host = Waiting for { $name } to start.
start-needs-players = A race needs two. Invite someone, or add a computer.
start-needs-settings = Choose the number of grains and the time.
start-needs-grains = Choose the number of grains.
start-needs-time = Choose the time.
start-ranked = Ready. The winner earns 5 points.
start-unranked = Ready. A race with a computer earns no points.

## The race

paddy = Paddy
rice = Rice
grain-paddy = Paddy grain { $number }
grain-rice = Rice grain { $number }
basket-paddy = Paddy basket
basket-rice = Rice basket
time-left = Time left
race-hint = Drag each grain to its basket, or click one and then the other.
done = Done!
race-press-done = All sorted. Quick, press “Done!”
race-sent = Waiting for the result…
race-time-up = Time is up
race-saving = The race is over, but the hall cannot write to its database. It keeps trying.
leave-race = Leave
forfeit-heading = Leave the race?
forfeit-body = Leaving before the end counts as a loss.
keep-playing = Keep playing
forfeit = Leave and lose

## The result

result = Result
you-win = You win!
wins = { $name } wins
no-winner = Nobody won
result-won = Off to the festival, with { $count } points more.
result-drew = Nobody finished, so it is a draw and you earn { $count } point.
result-lost = No points this time. Another race?
result-away = You were not connected at the end, which counts as a loss.
result-unranked = A race with a computer earns no points.
my-time = Your time
my-best = Your best with { $grains } grains
beaten-best = Your old best with { $grains } grains, beaten!
did-not-finish = Not finished
no-best = None yet
race-time = { $seconds }.{ $hundredths } s
outcome-win = Won
outcome-draw = Drew
outcome-loss = Lost
outcome-left = Left the race
play-again = Play again
voided = The race was called off
voided-detail = The hall stopped before the end, so nobody wins or loses.

## The leaderboard

leaderboard = Leaderboard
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
board-empty = No ranked race yet. Race another person to get on the board.
board-without-me = You are not here yet. Race another person to get on the board.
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

## About

version = Version { $version }
about-what = Hội Làng, “the village festival”, is a hall of Vietnamese folk games that a family, a class or a club can run for itself.
about-tale = The grain race comes from Tấm Cám, a folk tale told in Vietnam for generations.
about-licence = © 2026 the Hội Làng contributors. Free software under the MIT licence, with no warranty.

## Failures

error-name-length = A name has 2 to 24 characters.
error-name-start = A name starts with a letter or a digit.
error-name-character = A name cannot hold “{ $character }”. Use letters, digits, spaces, and . _ -
error-name-taken = Someone in this hall has that name already. Choose another.
error-weak-password = That password is too short. Use at least 8 characters.
error-passwords-differ = The two passwords are not the same.
error-bad-credentials = The name or the password is wrong.
error-current-password = The current password is wrong.
error-bad-token = You have been signed out. Please sign in again.
error-rate-limited = Too many tries. Wait half a minute.
error-address = That is not an address. It should look like 192.168.1.20 or hall.example.org:8484.
error-unknown-host = No computer called { $address } was found. Check the spelling and your network.
error-nothing-listening = No hall is running at { $address }. Check the address and the port.
error-no-answer = { $address } does not answer.
error-unreachable = { $address } cannot be reached: { $cause }
error-not-a-hall = Something answers at { $address }, but it is not a hall.
error-disconnected = There is no connection to the hall just now.
error-protocol = This hall needs another version of Hội Làng.
error-storage = The hall cannot use its database just now. Try again soon.
error-hall-stopping = The hall is closing.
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
error-other = The hall refused: { $message }
