<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.8" name="props" tilewidth="208" tileheight="160" tilecount="25" columns="0" objectalignment="bottom">
 <tile id="0">
  <image width="40" height="48" source="props/oak.png" />
  <objectgroup draworder="index">
   <object id="1" x="14" y="40" width="12" height="8" />
  </objectgroup>
 </tile>
 <tile id="1">
  <image width="40" height="48" source="props/cherry.png" />
  <objectgroup draworder="index">
   <object id="1" x="14" y="40" width="12" height="8" />
  </objectgroup>
 </tile>
 <tile id="2">
  <image width="32" height="52" source="props/pine.png" />
  <objectgroup draworder="index">
   <object id="1" x="10" y="44" width="12" height="8" />
  </objectgroup>
 </tile>
 <tile id="3">
  <image width="22" height="18" source="props/bush.png" />
  <objectgroup draworder="index">
   <object id="1" x="3" y="10" width="16" height="8" />
  </objectgroup>
 </tile>
 <tile id="4">
  <image width="24" height="18" source="props/rock.png" />
  <objectgroup draworder="index">
   <object id="1" x="3" y="10" width="18" height="8" />
  </objectgroup>
 </tile>
 <tile id="5">
  <image width="18" height="32" source="props/menhir.png" />
  <objectgroup draworder="index">
   <object id="1" x="3" y="24" width="12" height="8" />
  </objectgroup>
 </tile>
 <tile id="6">
  <image width="16" height="16" source="props/toadstool.png" />
 </tile>
 <tile id="7">
  <image width="16" height="20" source="props/barrel.png" />
  <objectgroup draworder="index">
   <object id="1" x="2" y="12" width="12" height="8" />
  </objectgroup>
 </tile>
 <tile id="8">
  <image width="32" height="24" source="props/table.png" />
  <objectgroup draworder="index">
   <object id="1" x="1" y="8" width="30" height="16" />
  </objectgroup>
 </tile>
 <tile id="9">
  <image width="32" height="42" source="props/well.png" />
  <objectgroup draworder="index">
   <object id="1" x="3" y="26" width="26" height="16" />
  </objectgroup>
 </tile>
 <tile id="10">
  <image width="20" height="34" source="props/bed.png" />
  <objectgroup draworder="index">
   <object id="1" x="1" y="6" width="18" height="28" />
  </objectgroup>
 </tile>
 <tile id="11">
  <image width="28" height="32" source="props/shelf.png" />
  <objectgroup draworder="index">
   <object id="1" x="1" y="24" width="26" height="8" />
  </objectgroup>
 </tile>
 <tile id="12">
  <image width="32" height="36" source="props/hearth.png" />
  <objectgroup draworder="index">
   <object id="1" x="1" y="28" width="30" height="8" />
  </objectgroup>
 </tile>
 <tile id="13">
  <image width="16" height="18" source="props/fence.png" />
  <objectgroup draworder="index">
   <object id="1" x="0" y="12" width="16" height="6" />
  </objectgroup>
 </tile>
 <tile id="14">
  <image width="44" height="22" source="props/boat.png" />
  <objectgroup draworder="index">
   <object id="1" x="3" y="8" width="38" height="14" />
  </objectgroup>
 </tile>
 <tile id="15">
  <image width="14" height="34" source="props/lamp.png" />
  <objectgroup draworder="index">
   <object id="1" x="4" y="28" width="6" height="6" />
  </objectgroup>
 </tile>
 <tile id="16">
  <image width="208" height="140" source="props/inn_roof.png" />
 </tile>
 <tile id="17">
  <image width="192" height="32" source="props/inn_front.png" />
  <objectgroup draworder="index">
   <object id="1" x="0" y="0" width="78" height="32" />
   <object id="2" x="98" y="0" width="94" height="32" />
  </objectgroup>
 </tile>
 <tile id="18">
  <image width="128" height="160" source="props/tower_roof.png" />
 </tile>
 <tile id="19">
  <image width="112" height="32" source="props/tower_front.png" />
  <objectgroup draworder="index">
   <object id="1" x="0" y="0" width="46" height="32" />
   <object id="2" x="66" y="0" width="46" height="32" />
  </objectgroup>
 </tile>
 <tile id="20">
  <image width="28" height="26" source="props/house.png" />
 </tile>
 <tile id="21">
  <image width="56" height="40" source="props/peak.png" />
 </tile>
 <tile id="22">
  <image width="18" height="44" source="props/tower.png" />
 </tile>
 <tile id="23">
  <image width="108" height="82" source="props/blue_cottage.png" />
  <objectgroup draworder="index">
   <object id="1" x="6" y="34" width="96" height="48" />
  </objectgroup>
 </tile>
 <tile id="24">
  <image width="108" height="82" source="props/thatched_cottage.png" />
  <objectgroup draworder="index">
   <object id="1" x="6" y="34" width="96" height="48" />
  </objectgroup>
 </tile>
</tileset>
