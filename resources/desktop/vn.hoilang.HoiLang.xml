<?xml version="1.0" encoding="UTF-8"?>
<mime-info xmlns="http://www.freedesktop.org/standards/shared-mime-info">
  <mime-type type="application/x-hoilang-co-tuong">
    <comment>Cờ tướng game</comment>
    <comment xml:lang="vi">Ván Cờ tướng</comment>
    <sub-class-of type="text/plain"/>
    <icon name="vn.hoilang.HoiLang"/>
    <glob pattern="*.cotuong"/>
  </mime-type>
  <mime-type type="application/x-hoilang-caro">
    <comment>Caro game</comment>
    <comment xml:lang="vi">Ván Caro</comment>
    <sub-class-of type="text/plain"/>
    <icon name="vn.hoilang.HoiLang"/>
    <glob pattern="*.caro"/>
  </mime-type>
  <mime-type type="application/x-hoilang-o-an-quan">
    <comment>Ô ăn quan game</comment>
    <comment xml:lang="vi">Ván Ô ăn quan</comment>
    <sub-class-of type="text/plain"/>
    <icon name="vn.hoilang.HoiLang"/>
    <glob pattern="*.oanquan"/>
  </mime-type>
  <mime-type type="application/x-xqf">
    <comment>XQF xiangqi game</comment>
    <comment xml:lang="vi">Ván Cờ tướng dạng XQF</comment>
    <icon name="vn.hoilang.HoiLang"/>
    <glob pattern="*.xqf"/>
  </mime-type>
  <mime-type type="application/x-gomocup-psq">
    <comment>Gomocup game</comment>
    <comment xml:lang="vi">Ván Caro dạng Gomocup</comment>
    <sub-class-of type="text/plain"/>
    <icon name="vn.hoilang.HoiLang"/>
    <glob pattern="*.psq"/>
  </mime-type>
</mime-info>
