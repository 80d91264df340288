## Everywhere

other-language = English
menu = Trình đơn
back = Quay lại
home = Trang đầu
quit = Thoát
cancel = Huỷ
save = Lưu
loading = Đang tải…
next-page = Trang sau
previous-page = Trang trước
this-computer = Trên máy này
points = { $count } điểm
link-lost = Mất kết nối. Đang nối lại…
link-replaced = Bạn vừa vào hội ở nơi khác.
play-here-again = Chơi ở đây

## Home

tagline = Trò chơi dân gian cho cả làng cùng vui
your-name = Tên của bạn
play-here = Chơi trên máy này
join-hall = Vào hội qua mạng
how-to-play = Cách chơi
about = Giới thiệu

## Joining a hall

hall-address = Địa chỉ của hội
address-hint = Hãy hỏi người mở hội. Gõ tên máy hay địa chỉ IP đều được.
address-example = Ví dụ: 192.168.1.20:8484
connect = Kết nối
known-halls = Những hội bạn đã vào
enter = Vào
enter-named = Vào { $name }
forget = Xoá
forget-named = Xoá { $name }
forget-heading = Xoá hội này khỏi danh sách?
forget-body = { $name } là tài khoản khách, chưa có mật khẩu, nên bạn sẽ mất hẳn tài khoản này cùng số điểm.
hall-moved = Bạn từng vào hội này ở { $address }. Nếu tin địa chỉ mới, bạn có thể chơi tiếp.
continue-as = Chơi tiếp với tên { $name }
nearby-halls = Các hội trong mạng này
nearby-searching = Đang tìm… Hội sẽ hiện ở đây khi chủ hội bấm “Mở cho cả mạng”.
players-online = { $count } người chơi

## Accounts

mode-guest = Khách
mode-sign-in = Đã có tài khoản
mode-register = Tài khoản mới
enter-as-guest = Vào làm khách
sign-in = Đăng nhập
register = Đăng ký
guest-hint = Khách không cần mật khẩu. Máy này sẽ nhớ bạn.
password = Mật khẩu
repeat-password = Nhập lại mật khẩu
current-password = Mật khẩu hiện tại
new-password = Mật khẩu mới
password-hint = Mật khẩu cần ít nhất 8 ký tự.
set-password = Đặt mật khẩu
change-password = Đổi mật khẩu
password-saved = Đã lưu mật khẩu
sign-out = Đăng xuất
signed-out = Bạn đã đăng xuất
guest-heading = Giữ lại tài khoản nhé?
guest-body = Bạn đang là khách. Không có mật khẩu, bạn sẽ không đăng nhập lại được, và sẽ mất cả tên lẫn điểm.
sign-out-anyway = Vẫn đăng xuất

## Sharing

share = Mở cho cả mạng
share-stop = Thôi mở ra mạng
hall-of = Hội của { $name }
shared-as = Mọi người bấm “Vào hội qua mạng” rồi chọn { $name }, hoặc gõ { $address }.
shared-at = Mọi người bấm “Vào hội qua mạng” rồi gõ { $address }.
shared-nowhere = Hội đã mở, nhưng máy này chưa nối vào mạng nào.
chat-turn-off = Tắt trò chuyện
chat-turn-on = Bật trò chuyện
shut-out-heading = Đóng hội với mọi người?
shut-out-body = Còn { $count } người khác trong hội của bạn, và họ sẽ bị ngắt kết nối.
shut-out = Đóng hội

## The lobby

lobby = Sân hội
rank = Hạng { $rank }
unranked = Chưa xếp hạng
race-blurb = Ai nhặt riêng thóc và gạo xong trước thì thắng.
create-room = Tạo phòng
play-computer = Chơi với máy
one-screen = Hai người một máy
o-an-quan-blurb = Rải sỏi quanh bàn, ai ăn được nhiều hơn thì thắng.
caro-blurb = Ai xếp được năm quân thẳng hàng trước thì thắng.
have-a-code = Bạn bè đã cho bạn mã phòng?
room-code = Mã phòng
join-room = Vào phòng
players = Người chơi
search-players = Tìm theo tên
no-players-found = Không có ai mang tên như vậy.
nobody-else = Chưa có ai khác ở đây. Máy thì lúc nào cũng sẵn sàng chơi với bạn.
status-online = Trực tuyến
status-in-room = Cùng phòng với bạn
status-playing = Đang chơi
status-offline = Ngoại tuyến
co-tuong-blurb = Đưa quân qua sông, chiếu bí Tướng đối phương.
quick-match = Ghép trận nhanh
quick-looking = Đang tìm đối thủ…
quick-nobody = Chưa có ai đến. Bạn có thể chờ tiếp, hoặc chơi với máy.
rooms = Các phòng
join-named = Vào phòng của { $name }
watch = Xem
watch-named = Xem phòng của { $name }
watch-on = Xem tiếp
spectators = { $count } người xem
you-are-watching = Bạn đang xem.
shown-out = Phòng đó không còn xem được nữa
match-begins = { $game } bắt đầu rồi

## Chat

chat = Trò chuyện
chat-lobby = Trò chuyện ở sân hội
chat-room = Trò chuyện trong phòng
chat-empty = Chưa ai nói gì.
chat-say = Nhắn gì đó
block = Chặn
block-named = Chặn { $name }
unblock = Bỏ chặn
now-blocked = Đã chặn { $name }. Bạn có thể bỏ chặn trong hồ sơ của người này.
chat-spectators = Người đang chơi không thấy những lời nói ở đây trong ván.

## Invites

invite = Mời
invited = Đã mời
invite-named = Mời { $name }
invited-by = { $name } mời bạn chơi { $game }
accept = Đồng ý
decline = Từ chối
invite-declined = { $name } đã từ chối lời mời
invite-expired = { $name } chưa trả lời nên lời mời đã hết hạn

## The room

room = Phòng chờ
leave-room = Rời phòng
copy-code = Chép mã phòng
code-copied = Đã chép mã phòng
in-the-room = Trong phòng: { $count }/{ $seats }
host = Chủ phòng
now-host = Giờ bạn là chủ phòng
seat-lost = Mất kết nối nên bạn không còn ở trong phòng
connection-lost = Mất kết nối
add-computer = Thêm máy:
add-computer-named = Thêm máy: { $speed }
computer-badge = Máy · { $speed }
speed-slow = Chậm
speed-steady = Vừa
speed-fast = Nhanh
remove = Bỏ
remove-named = Bỏ { $name }
grains = Số hạt
seconds = Thời gian (giây)
not-chosen = Chưa chọn
start = Bắt đầu
start-needs-host = Đang chờ { $name } bắt đầu.
start-needs-players = Cần ít nhất hai người. Hãy mời bạn bè hoặc thêm máy.
start-needs-settings = Hãy chọn số hạt và thời gian.
start-needs-grains = Hãy chọn số hạt.
start-needs-time = Hãy chọn thời gian.
start-ranked = Đã sẵn sàng. Người thắng được 5 điểm.
start-unranked = Đã sẵn sàng. Ván này không tính điểm.
private-room = Riêng tư
private-hint = Phòng riêng tư không hiện trong danh sách và không ai xem được.
take-seat = Vào chơi
computer-level = Cấp của máy
computer-of-level = Máy · cấp { $level }
level = Cấp { $level }
ghost = Bóng
other-engine = Máy cờ khác…
engine-title = Chọn máy cờ UCCI hoặc UCI
engine-unusable = Không chơi được với chương trình đó
engine-cannot-start = Không chạy được máy cờ: { $cause }
engine-not-one = Nó không trả lời theo UCCI hay UCI.
engine-hung = Máy cờ không trả lời kịp nên đã bị dừng.
engine-died = Máy cờ đã tự thoát.
engine-illegal = Máy cờ trả lời “{ $text }”, không phải nước đi hợp lệ.
engine-again = Hỏi lại máy cờ
sit-out = Tôi chỉ xem
sit-out-hint = Bạn cho bắt đầu cuộc thi và xem tiến độ của mọi người, chữ đủ lớn để chiếu lên màn hình.
host-watching = Chủ phòng, chỉ xem
leave-heading = Rời phòng này?
leave-body = Những người khác vẫn ở lại, và phòng tiếp tục mà không có bạn.
back-to-room = Về phòng chờ

## The race

paddy = Thóc
rice = Gạo
grain-paddy = Hạt thóc { $number }
grain-rice = Hạt gạo { $number }
basket-paddy = Thúng thóc
basket-rice = Thúng gạo
time-left = Còn lại
race-hint = Kéo từng hạt vào đúng thúng, bấm hạt rồi bấm thúng, hoặc dùng phím ← và →.
done = Đã xong
race-press-done = Hết hạt rồi. Mau bấm “Đã xong”!
race-sent = Đang chờ kết quả…
race-time-up = Hết giờ
race-saving = Ván đã xong, nhưng hội chưa ghi được vào cơ sở dữ liệu. Hội đang thử lại.
leave-race = Rời ván
forfeit-heading = Rời ván này?
forfeit-body = Rời đi giữa chừng sẽ bị tính là thua.
keep-playing = Chơi tiếp
forfeit = Rời và chịu thua
race-place = Hạng { $rank }/{ $count }
race-ready = Chuẩn bị
race-hurry = Còn { $count } giây
tray = Nia thóc lẫn gạo
wrong-basket = Nhầm thúng rồi
progress-of = Số hạt { $name } đã nhặt

## Board games

computer = Máy
same-screen = Cùng máy này
first-player = Người đi trước
second-player = Người đi sau
base-seconds = Giờ mỗi bên (giây)
increment-seconds = Giây cộng mỗi nước
no-clock = Không
your-turn = Đến lượt bạn
to-move = Đến lượt { $name }
move-pending = Đang gửi nước đi…
looking-back = Đang xem lại
game-over = Ván đã kết thúc
drawn = Hoà
elapsed = Thời gian đã chơi
move-back = ‹ Lùi
move-next = Tiến ›
move-named = Nước { $number }: { $text }
play-on = Chơi tiếp từ đây
new-game = Ván mới
rematch = Đấu lại, đổi bên
resign = Xin thua
resign-heading = Xin thua ván này?
offer-draw = Xin hoà
agree-draw-heading = Cả hai cùng đồng ý hoà chứ?
agree-draw = Đồng ý hoà
offer-takeback = Xin đi lại
offer-sent = Đang chờ trả lời…
offer-declined = Đề nghị của bạn đã bị từ chối
offered-draw = { $name } xin hoà
offered-takeback = { $name } xin đi lại một nước
offered-rematch = { $name } rủ đấu lại và đổi bên
claim = Nhận phần thắng
can-claim = Đối thủ đã vắng mặt một phút.
can-claim-in = Đối thủ mất kết nối. Sau { $count } giây bạn có thể nhận phần thắng.
step-away-heading = Đóng cửa sổ?
step-away-body = Ván vẫn tiếp tục và đồng hồ của bạn vẫn chạy. Sau một phút, đối thủ có thể nhận phần thắng. Bạn có thể quay lại từ trang đầu.
step-away = Đóng cửa sổ
ending-resigned = { $name } xin thua.
ending-timeout = { $name } hết giờ.
ending-claimed = { $name } vắng mặt quá lâu.
ending-agreed = Hai bên đồng ý hoà.
play-on-computer = Đấu với máy từ đây
main-menu = Màn hình chính
copy-moves = Chép các nước đi
moves-copied = Đã chép các nước đi
hint = Gợi ý
hint-move = Gợi ý: { $text }
hint-sow-left = Gợi ý: bốc ô thứ { $number } từ trái, rải sang trái.
hint-sow-right = Gợi ý: bốc ô thứ { $number } từ trái, rải sang phải.
cell-empty = trống
move-none = Chưa có nước đi
said-mark = { $name } đánh ô { $cell }.
throw-keys = Bấm 1 để ra búa, 2 ra bao, 3 ra kéo.

## Saved games

continue = Chơi tiếp
rejoin = Quay lại ván đang đấu
open = Mở ván…
open-title = Mở ván đã lưu
open-button = Mở
save-as = Lưu…
save-title = Lưu ván
save-title-caro = Lưu ván, dạng .caro hoặc .psq
saved-games = Ván đã lưu
all-files = Mọi tệp
game-saved = Đã lưu ván
unsaved-heading = Lưu ván này?
unsaved-body = Nếu không lưu, nút “Chơi tiếp” ở trang đầu chỉ giữ ván này đến khi bạn chơi ván khác.
close-unsaved = Không lưu
cannot-open = Không mở được ván
cannot-save = Không lưu được ván
ok = Đóng
error-file-line = { $file }, dòng { $line }: { $cause }
error-not-for-psq = Chỉ ván Caro mới lưu được thành .psq.
damage-too-large = tệp lớn hơn 4 MiB.
damage-no-game = không thấy ván nào ở đây.
damage-broken-tag = thẻ phải có dạng [Tên "giá trị"].
damage-open-comment = lời chú thích chưa được đóng.
damage-tag = thẻ { $name } không thể là “{ $value }”.
damage-psq-header = dòng đầu phải có dạng “Piskvorky 20x20, 11:11, 0”, với bàn vuông từ 10 đến 30 ô.
damage-move = không đi được nước thứ { $number }, “{ $text }”: { $why }.
move-notation = không đúng cách ghi nước đi của trò này
move-game-over = ván đã kết thúc
move-off-board = nằm ngoài bàn
move-taken = ô đó đã có quân
move-not-your-pit = ô đó không thuộc bên đang đi
move-empty-pit = ô đó trống
save-title-co-tuong = Lưu ván, dạng .cotuong hoặc .pgn
paste-game = Dán ván cờ hoặc FEN
pasted-text = Đoạn văn bản
choose-game = Mở ván nào trong { $count } ván?
game-length = { $count } nước
game-damaged = bị lỗi
cannot-open-whole = Chỉ đọc được một phần ván
open-part = Mở đến chỗ đó
lost-comments = Lời bình trong bản gốc không được hiện hay lưu ở đây.
lost-variations = Các biến trong bản gốc không được hiện hay lưu ở đây.
lost-both = Lời bình và các biến trong bản gốc không được hiện hay lưu ở đây.
error-original = { $file } có lời bình, biến hoặc những nước khác sẽ bị mất. Hãy chọn tên khác.
error-read-only-format = Tệp .xqf và .wxf chỉ mở được. Hãy lưu ván dạng .cotuong hoặc .pgn.
damage-too-many = tệp có hơn { $count } ván.
damage-too-deep = các biến lồng nhau quá { $count } tầng.
damage-too-long = ván dài hơn { $count } nước.
damage-open-variation = có một biến chưa được đóng ngoặc.
damage-cut-short = tệp bị cụt.
damage-xqf-version = chưa đọc được XQF phiên bản { $version }.
damage-start = không dùng được thế cờ ban đầu: { $why }.
move-ambiguous = có thể hiểu thành nhiều nước khác nhau
move-misnumbered = số thứ tự bị lệch, nên có nước bị thiếu hoặc bị lặp

## Caro

caro-board = Bàn Caro
board-size = Cỡ bàn
rule-free = Tự do: năm quân trở lên thẳng hàng là thắng.
rule-exact = Đúng năm: sáu quân trở lên không tính.
rule-blocked = Chặn hai đầu: năm quân bị chặn cả hai đầu không tính.
rule-exact-blocked = Đúng năm, chặn hai đầu: phải đúng năm quân và còn một đầu thoáng.
ending-five = Năm quân thẳng hàng.
ending-board-full = Bàn đã kín.

## Ô ăn quan

mandarin-value = Một quan bằng { $count } dân.
young-mandarin-off = Lúc nào cũng ăn quan được.
young-mandarin-on = Quan non: ô quan chưa đủ 5 dân thì chưa được ăn.
throw-title = Ai đi trước?
throw-chant = Oẳn tù tì, ra cái gì?
throw-choose = { $name } chọn đi, đừng cho ai thấy.
throw-waiting = Đang chờ bên kia…
throw-tie = Hoà rồi!
throw-starts = { $name } đi trước.
throw-time = Sau { $count } giây, ai chưa chọn sẽ được chọn hộ.
rock = Búa
paper = Bao
scissors = Kéo
pit = Ô { $number }
sow-left = Rải sang trái
sow-right = Rải sang phải
choose-pit = Chọn một ô, hoặc kéo ô sang trái hay phải.
choose-direction = Giờ hãy chọn hướng rải.
sowing-speed = Tốc độ rải
skip = Bỏ qua
step-sow = Đang rải…
step-pick-up = Bốc { $count } dân
step-capture = { $name } ăn { $count } dân!
step-capture-mandarin = { $name } ăn quan cùng { $count } dân!
step-spare = Quan còn non, chưa ăn được.
step-borrow = { $name } vay { $count } dân
step-refill = { $name } rải lại dân vào hàng trống
step-gather = Hết quan, toàn dân thu quân.
tally-citizens = { $count } dân
tally-mandarins = { $count } quan
tally-row = { $count } trên hàng
tally-lent = { $count } cho vay
tally-borrowed = { $count } đi vay
ending-mandarins = Hai ô quan đều đã hết.
ending-no-refill = Không còn đủ dân để rải lại.
ending-repetition = Thế cờ lặp lại ba lần.
throw-waiting-for = Đang chờ { $names }…
pit-with-mandarin = Ô quan: còn quan và { $citizens }
pit-without-mandarin = Ô quan: hết quan, { $citizens }
said-sowing = { $name } rải ô { $number }, đang có { $count } điểm.

## Cờ tướng

co-tuong-board = Bàn Cờ tướng
colour-red = Đỏ
colour-black = Đen
colour-green = Xanh
colour-to-move = { $colour } đi
flip-board = Xoay bàn cờ
look = Quân cờ và cách ghi
look-pieces = Mặt quân
look-characters = Chữ Hán
look-names = Chữ Việt
look-against = Đỏ đấu với
look-notation = Cách ghi nước đi
look-no-font = Cần cài phông chữ CJK, như Noto Serif CJK, để hiện chữ Hán.
notation-vietnamese = Việt
notation-chinese = Hán
copy-fen = Chép FEN
fen-copied = Đã chép FEN của thế cờ
fen-shape = FEN phải có mười hàng, mỗi hàng chín điểm, rồi w hoặc b cho bên đi
fen-count = mỗi bên phải có một Tướng, và không nhiều quân hơn lúc khai cuộc
fen-bounds = có Tướng hoặc Sĩ ở ngoài cung, hoặc Tượng đã qua sông
piece-general = Tướng
piece-advisor = Sĩ
piece-elephant = Tượng
piece-horse = Mã
piece-chariot = Xe
piece-cannon = Pháo
piece-soldier = Tốt
in-check = Chiếu tướng!
illegal-move = Không đi được: { $why }.
illegal-no-piece = bên đi không có quân ấy ở đó
illegal-own-piece = chỗ đó đã có quân cùng bên
illegal-general = Tướng chỉ đi một bước ngang hoặc dọc
illegal-advisor = Sĩ chỉ đi chéo một bước
illegal-elephant = Tượng đi chéo đúng hai bước
illegal-horse = Mã đi một bước thẳng rồi một bước chéo
illegal-straight = Xe và Pháo chỉ đi ngang hoặc dọc
illegal-soldier = Tốt đi từng bước và không được lùi
illegal-path = có quân chắn đường
illegal-leg = Mã bị cản chân
illegal-eye = Tượng bị chặn mắt
illegal-screen = Pháo cần đúng một quân làm ngòi mới ăn được
illegal-palace = Tướng và Sĩ không được ra khỏi cung
illegal-river = Tượng không được qua sông
illegal-not-across = Tốt qua sông rồi mới được đi ngang
illegal-still-in-check = Tướng vẫn còn bị chiếu
illegal-into-check = đi vậy thì Tướng bị chiếu
illegal-facing = hai Tướng sẽ đối mặt nhau
offence-check = chiếu liên tục
offence-check-over-chase = chiếu liên tục, lỗi nặng hơn đuổi quân
offence-chase = đuổi mãi một quân { $piece }
warning-offence = { $name } đang { $offence }, và sẽ thua nếu thế cờ lặp lại lần thứ ba.
warning-repetition = Thế cờ này đã lặp lại. Đến lần thứ ba là hoà.
ending-checkmate = Chiếu bí.
ending-stalemate = Hết nước đi thì thua.
ending-no-capture = Mỗi bên đã đi 50 nước mà không ăn quân.
ending-no-attackers = Hai bên đều hết quân qua sông được.
ending-offence = { $name } thua vì { $offence }, khiến thế cờ lặp lại ba lần.
ending-both-check = Thế cờ lặp lại ba lần, hai bên đều chiếu liên tục.
ending-both-chase = Thế cờ lặp lại ba lần, hai bên đều đuổi quân liên tục.
fen-facing = hai Tướng đối mặt nhau
illegal-diagram = bên chưa tới lượt lại đang bị chiếu
ending-diagram = Bên chưa tới lượt đang bị chiếu, nên không chơi tiếp được từ hình cờ này.
piece-coloured = { $piece } { $colour }
point-chosen = { $point }: { $holds }, đang chọn
point-in-reach = { $point }: { $holds }, đi tới được
said-move = { $name } đi { $piece } từ { $from } tới { $to }.
said-capture = { $name } đi { $piece } từ { $from }, ăn { $taken } ở { $to }.

## The result

result = Kết quả
you-win = Bạn thắng rồi!
wins = { $name } thắng
no-winner = Không ai thắng
result-won = Được đi trẩy hội, lại thêm { $count } điểm.
result-drew = Ván này hoà. Bạn được { $count } điểm.
result-lost = Ván này bạn chưa có điểm. Thêm ván nữa nhé?
result-away = Bạn mất kết nối lúc hết giờ nên bị tính là thua.
result-unranked = Ván này không tính điểm.
my-time = Thời gian của bạn
my-best = Kỷ lục của bạn với { $grains } hạt
beaten-best = Đã phá kỷ lục cũ với { $grains } hạt!
did-not-finish = Chưa xong
no-best = Chưa có
race-time = { $seconds },{ $hundredths } giây
outcome-win = Thắng
outcome-draw = Hoà
outcome-loss = Thua
outcome-left = Bỏ cuộc
change-settings = Đổi thiết lập
play-again = Chơi lại
voided = Ván đã bị huỷ
voided-detail = Ván không chơi được đến cùng nên không ai thắng, không ai thua.

## Profiles and replays

profile = Hồ sơ
my-profile = Hồ sơ của tôi
profile-named = Hồ sơ của { $name }
totals = { $points } · thắng { $wins }, hoà { $draws }, thua { $losses }
best-times = Kỷ lục nhặt thóc
with-grains = { $count } hạt
matches = Các ván đã chơi
no-matches = Chưa chơi ván nào.
earlier-matches = Các ván cũ hơn
racers = { $count } người thi
replay = Xem lại
replay-named = Xem lại { $name }
replay-play = Phát
replay-pause = Tạm dừng
replay-time = Thời điểm trong trận
replay-follow = Theo dõi { $name }
race-ghost = Thi với bóng
ghost-hint = Thi với lượt nhặt này của { $name } trên đúng mẹt thóc ấy, không tính điểm.
totals-note = Chỉ cộng các ván có tính điểm.

## The leaderboard

leaderboard = Bảng xếp hạng
all-games = Mọi trò
period-all = Từ trước đến nay
period-month = Tháng này
period-week = Tuần này
period-day = Hôm nay
column-rank = Hạng
column-name = Tên
column-points = Điểm
column-wins = Thắng
column-draws = Hoà
column-losses = Thua
board-top = Đầu bảng
board-mine = Tìm tôi
board-empty = Chưa có ván tính điểm nào. Hãy chơi với một người khác để có tên trên bảng.
board-without-me = Bạn chưa có tên ở đây. Hãy chơi với một người khác để lên bảng.
open-in-browser = Mở trong trình duyệt

## How to play

help-tale = Tấm phải nhặt xong thóc lẫn trong gạo mới được đi xem hội. Trong truyện có đàn chim sẻ giúp, còn ở đây thì trông cả vào tay bạn.
help-room-title = Rủ nhau vào phòng
help-room = Mời người chơi, đọc mã phòng cho bạn bè, hoặc thêm máy. Chủ phòng chọn số hạt và thời gian. Ai cũng nhận một mẹt giống hệt nhau.
help-paddy-title = Đây là thóc
help-paddy = Vàng, có gân, nhọn hai đầu. Thóc vào thúng vàng bên trái.
help-rice-title = Đây là gạo
help-rice = Trắng, nhẵn, đầu tròn. Gạo vào thúng trắng bên phải.
help-sort-title = Nhặt cho sạch mẹt
help-sort = Kéo từng hạt vào đúng thúng, hoặc bấm vào hạt rồi bấm vào thúng. Nhầm thúng thì hạt quay về chỗ cũ.
help-win-title = Bấm “Đã xong” trước tiên
help-win = Ai bấm trước được 5 điểm. Hết giờ thì ai còn trong ván được 1 điểm. Rời ván là thua. Ván có máy không tính điểm.
help-sow-story = Trẻ con vẽ bàn này trên sân và chơi bằng sỏi. Ai ăn được nhiều hơn thì thắng.
help-sow-start-title = Dân và quan
help-sow-start = Năm ô phía bạn là của bạn, mỗi ô 5 dân. Mỗi dân 1 điểm, mỗi quan ở hai đầu 5 điểm. Oẳn tù tì để xem ai đi trước.
help-sow-scatter-title = Rải
help-sow-scatter = Bốc một ô của mình rồi rải mỗi ô một viên, theo chiều nào cũng được. Ô kế tiếp có dân thì bốc lên rải tiếp. Gặp ô quan còn quân thì hết lượt.
help-sow-capture-title = Ăn
help-sow-capture = Ô kế tiếp trống thì được ăn hết ô liền sau nó. Cứ một ô trống rồi một ô có quân thì ăn tiếp. Gặp hai ô trống liền nhau thì thôi.
help-sow-end-title = Rải lại và tính điểm
help-sow-end = Hàng của mình trống thì lấy dân đã ăn rải mỗi ô một viên, thiếu thì vay. Khi hai ô quan đều hết, mỗi bên thu dân trên hàng mình, trả nợ rồi đếm.
help-caro-story = Trò chơi của mọi trang vở học trò: X và O lần lượt đánh vào ô trống, X đi trước.
help-caro-five-title = Năm quân thẳng hàng
help-caro-five = Bấm vào ô trống để đánh. Năm quân liền nhau theo hàng ngang, dọc hay chéo là thắng. Kín bàn thì hoà.
help-caro-blocked-title = Chặn hai đầu
help-caro-blocked = Với luật chặn hai đầu, năm quân bị đối thủ chặn cả hai phía thì không thắng. Mép bàn không tính là chặn.
help-caro-six-title = Sáu quân trở lên
help-caro-six = Với luật đúng năm, hàng dài hơn năm không thắng. Chủ phòng chọn luật, và luật luôn hiện cạnh bàn.
help-co-tuong-story = Hai đội quân dàn trận bên sông, Đỏ đi trước. Hãy kéo quân, hoặc bấm vào quân rồi bấm điểm đến. Đi vào chỗ quân đối phương là ăn quân đó.
help-general-title = Tướng
help-general = Đi một bước ngang hoặc dọc trong cung. Hai Tướng không được đối mặt trên một cột trống, nên Tướng này không sang trái được.
help-advisor-title = Sĩ
help-advisor = Đi chéo một bước trong cung.
help-elephant-title = Tượng
help-elephant = Đi chéo hai bước, không qua sông. Có quân đứng giữa đường, ở mắt Tượng, thì không đi được.
help-horse-title = Mã
help-horse = Đi một bước thẳng rồi một bước chéo ra ngoài. Có quân đứng ở bước đầu thì Mã bị cản chân.
help-chariot-title = Xe
help-chariot = Đi ngang hay dọc bao xa cũng được, đến khi gặp quân. Đây là quân mạnh nhất.
help-cannon-title = Pháo
help-cannon = Đi như Xe, nhưng muốn ăn quân phải nhảy qua đúng một quân làm ngòi, của bên nào cũng được.
help-soldier-title = Tốt
help-soldier = Tiến từng bước. Qua sông rồi thì được đi ngang, nhưng không bao giờ được lùi.
help-mate-title = Chiếu và chiếu bí
help-mate = Tướng bị tấn công là bị chiếu, phải gỡ ngay. Bên nào hết nước đi thì thua, dù có đang bị chiếu hay không.
help-repetition-title = Lặp nước và hoà cờ
help-repetition = Khi thế cờ lặp lại lần thứ ba, bên chiếu liên tục sẽ thua. Bên đuổi mãi một quân không được bảo vệ, hoặc dùng quân nhỏ hơn đuổi Xe, cũng thua. Ngoài ra là hoà, cũng như khi mỗi bên đi 50 nước không ăn quân. Bạn được báo trước một lần lặp.
help-notation-title = Đọc nước đi
help-notation = P2-5 là Pháo ở cột 2 bình sang cột 5. Mỗi bên đếm cột từ tay phải của mình. Dấu chấm là tấn, gạch chéo là thoái, theo sau là số bước, hoặc cột đến đối với quân đi chéo.

## Settings

settings = Cài đặt
sound = Âm thanh
play-music = Bật nhạc
stop-music = Tắt nhạc
my-music = Nhạc của tôi
choose-my-music = Nhạc của tôi…
choose-files = Chọn tệp…
music-files = { $count } tệp
music-unplayable = Không phát được “{ $name }”.
no-speaker = Chưa thấy loa hay tai nghe nào. Khi có, âm thanh sẽ tự bật.
volume-music = Nhạc
volume-countryside = Tiếng đồng quê
volume-effects = Tiếng trò chơi
tune-all = Lần lượt cả ba bài
tune-road = Đường ra hội
tune-moon = Trăng đầu đình
tune-kite = Diều no gió
language = Ngôn ngữ
theme = Giao diện
as-system = Theo máy
language-as-system = Ngôn ngữ theo máy
theme-as-system = Giao diện theo máy
theme-light = Sáng
theme-dark = Tối

## Keys

shortcuts = Phím tắt
keys-everywhere = Ở mọi nơi
keys-next = Sang nút kế tiếp
keys-accept = Nhận lời mời, lời đề nghị
keys-decline = Từ chối
keys-answer = Bấm Alt+Y để nhận lời, Alt+N để từ chối.
keys-sound = Bật, tắt âm thanh
keys-paddy = Bỏ hạt được khoanh vào thúng thóc
keys-rice = Bỏ hạt đó vào thúng gạo
keys-boards = Các trò cờ
keys-look = Đi lại trên bàn
keys-choose = Đánh, chọn quân hoặc đặt quân
keys-sow = Rải ô đã chọn
keys-let-go = Bỏ chọn
keys-throw = Búa, bao, kéo
keys-undo = Lùi một nước
keys-redo = Tiến một nước

## About

version = Phiên bản { $version }
about-what = Hội Làng là sân chơi trò chơi dân gian mà gia đình, lớp học hay câu lạc bộ nào cũng có thể tự mở.
about-tale = Trò nhặt thóc lấy từ truyện cổ tích Tấm Cám. Ô ăn quan vốn chơi trên sân làng, Caro trên trang vở học trò, còn Cờ tướng thì ở mọi quán trà vỉa hè.
about-licence = © 2026 những người góp sức cho Hội Làng. Phần mềm tự do theo giấy phép MIT, không kèm bảo hành.
about-traditions = Nguồn gốc các trò
about-art-title = Tranh và nhạc
about-art = Tranh vẽ theo lối tranh khắc gỗ làng Đông Hồ. Nhạc được viết mới theo lối đàn tranh, sáo trúc, và do chính trò chơi tự tấu lên.
about-makers-title = Ai làm nên Hội Làng
about-makers = Mã nguồn, tranh, nhạc và lời văn đều do những người góp sức cho Hội Làng làm riêng cho dự án, cùng một mô hình AI.
about-licence-title = Giấy phép
about-libraries = Hội Làng dùng GTK, libadwaita và ALSA (LGPL 2.1), Symphonia (MPL 2.0), SQLite (thuộc về công chúng), cùng actix, SeaORM, rodio, resvg, Fluent và nhiều thư viện Rust khác (phần lớn theo MIT hoặc Apache 2.0).

## Failures

error-name-length = Tên cần có từ 2 đến 24 ký tự.
error-name-start = Tên phải bắt đầu bằng chữ cái hoặc chữ số.
error-name-character = Tên không được chứa “{ $character }”. Hãy dùng chữ cái, chữ số, dấu cách và . _ -
error-name-taken = Trong hội đã có người mang tên này. Hãy chọn tên khác.
error-weak-password = Mật khẩu ngắn quá. Hãy dùng ít nhất 8 ký tự.
error-passwords-differ = Hai mật khẩu không giống nhau.
error-bad-credentials = Sai tên hoặc mật khẩu.
error-current-password = Mật khẩu hiện tại không đúng.
error-bad-token = Bạn đã bị đăng xuất. Hãy đăng nhập lại.
error-rate-limited = Bạn thử nhiều lần quá. Hãy chờ nửa phút.
error-address = Địa chỉ không hợp lệ. Địa chỉ có dạng 192.168.1.20 hoặc hall.example.org:8484.
error-unknown-host = Không tìm thấy máy nào tên { $address }. Hãy xem lại chính tả và mạng của bạn.
error-nothing-listening = Không có hội nào đang mở ở { $address }. Hãy xem lại địa chỉ và cổng.
error-no-answer = { $address } không trả lời.
error-unreachable = Không kết nối được tới { $address }: { $cause }
error-not-a-hall = Có máy trả lời ở { $address }, nhưng đó không phải Hội Làng.
error-disconnected = Hiện không có kết nối tới hội.
error-protocol = Hội này cần một phiên bản Hội Làng khác.
error-storage = Hội đang không dùng được cơ sở dữ liệu. Lát nữa hãy thử lại.
error-hall-stopping = Hội đang đóng cửa.
error-local-hall = Không mở được hội trên máy này: { $cause }
error-profile-not-saved = Không lưu được thiết lập vào { $path }: { $cause }
error-profile-set-aside = Tệp thiết lập bị hỏng nên đã được tạo mới. Tệp cũ vẫn còn ở { $path }.
error-room-code = Mã phòng gồm sáu chữ số.
error-no-such-room = Không tìm thấy phòng có mã này.
error-room-full = Phòng đã đầy.
error-match-in-progress = Phòng đang chơi dở ván. Hãy thử lại khi ván kết thúc.
error-already-in-room = Bạn đang ở trong một phòng rồi.
error-not-in-room = Bạn không còn ở trong phòng đó.
error-not-host = Chỉ chủ phòng mới làm được việc này.
error-player-offline = Người này không còn trực tuyến.
error-player-busy = Người này đang bận chơi.
error-already-seated = Người này đã ở trong phòng của bạn.
error-no-such-invite = Lời mời đã hết hạn.
error-cannot-offer = Bạn vừa đề nghị rồi. Hãy chờ nước tiếp theo.
error-no-such-offer = Đề nghị đó không còn nữa.
error-cannot-claim = Đối thủ đã quay lại.
error-other = Hội từ chối: { $message }
error-chat-too-fast = Chậm lại một chút rồi gửi lại nhé.
error-chat-off = Hội này đã tắt trò chuyện.
error-blocked = Người đó không muốn chơi với bạn.
