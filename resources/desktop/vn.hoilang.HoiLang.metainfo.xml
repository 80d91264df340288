<?xml version="1.0" encoding="UTF-8"?>
<!-- `make deb SITE=…` puts the place where the source is published in place of the example address. -->
<component type="desktop-application">
  <id>vn.hoilang.HoiLang</id>
  <name>Hội Làng</name>
  <summary>Play Vietnamese folk games together</summary>
  <summary xml:lang="vi">Cùng chơi trò chơi dân gian</summary>
  <metadata_license>MIT</metadata_license>
  <project_license>MIT</project_license>
  <developer_name>The Hội Làng contributors</developer_name>
  <description>
    <p>
      Four games from the village festival, for a family, a class or someone alone. Race up to 39 others to sort paddy
      from rice in Tấm nhặt thóc, sow pebbles in Ô ăn quan, make five in a row in Caro, or play Cờ tướng (xiangqi).
    </p>
    <p xml:lang="vi">
      Bốn trò chơi ngày hội cho cả nhà, cả lớp hay chỉ một mình bạn: thi Tấm nhặt thóc với tối đa 39 người khác, rải sỏi
      Ô ăn quan, đánh Caro và chơi Cờ tướng.
    </p>
    <p>Play the computer, share one screen, or open a hall on your own network, with no internet needed.</p>
    <p xml:lang="vi">Bạn có thể chơi với máy, chơi hai người một máy, hoặc mở hội trong mạng nhà mà không cần Internet.</p>
  </description>
  <launchable type="desktop-id">vn.hoilang.HoiLang.desktop</launchable>
  <url type="homepage">https://hoilang.example/</url>
  <screenshots>
    <screenshot type="default">
      <image>https://hoilang.example/docs/pictures/lobby.png</image>
      <caption>Choosing a game</caption>
      <caption xml:lang="vi">Chọn trò chơi</caption>
    </screenshot>
    <screenshot>
      <image>https://hoilang.example/docs/pictures/race.png</image>
      <caption>Tấm nhặt thóc, a race to sort grains</caption>
      <caption xml:lang="vi">Thi Tấm nhặt thóc</caption>
    </screenshot>
    <screenshot>
      <image>https://hoilang.example/docs/pictures/o-an-quan.png</image>
      <caption>Sowing in Ô ăn quan</caption>
      <caption xml:lang="vi">Rải sỏi Ô ăn quan</caption>
    </screenshot>
    <screenshot>
      <image>https://hoilang.example/docs/pictures/caro.png</image>
      <caption>Five in a row in Caro</caption>
      <caption xml:lang="vi">Năm quân Caro thẳng hàng</caption>
    </screenshot>
    <screenshot>
      <image>https://hoilang.example/docs/pictures/co-tuong.png</image>
      <caption>Cờ tướng against the computer</caption>
      <caption xml:lang="vi">Chơi Cờ tướng với máy</caption>
    </screenshot>
  </screenshots>
  <provides>
    <binary>hoilang</binary>
    <mediatype>application/x-hoilang-co-tuong</mediatype>
    <mediatype>application/x-hoilang-caro</mediatype>
    <mediatype>application/x-hoilang-o-an-quan</mediatype>
    <mediatype>application/x-xqf</mediatype>
    <mediatype>application/x-gomocup-psq</mediatype>
  </provides>
  <supports>
    <control>pointing</control>
    <control>keyboard</control>
  </supports>
  <requires>
    <display_length compare="ge">600</display_length>
  </requires>
  <languages>
    <lang percentage="100">en</lang>
    <lang percentage="100">vi</lang>
  </languages>
  <content_rating type="oars-1.1">
    <content_attribute id="social-chat">intense</content_attribute>
  </content_rating>
  <releases>
    <release version="0.1.0" date="2026-12-25"/>
  </releases>
</component>
