<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.8" name="cast" tilewidth="16" tileheight="16" tilecount="16" columns="8">
 <image source="cast.png" width="128" height="32" />
 <tile id="0" type="Hero">
  <objectgroup draworder="index">
   <object id="1" x="4" y="0" width="8" height="16" />
  </objectgroup>
 </tile>
 <tile id="8" type="Coin" />
 <tile id="12" type="Beetle">
  <properties>
   <property name="range" type="int" value="28" />
  </properties>
  <objectgroup draworder="index">
   <object id="1" x="2" y="6" width="12" height="10" />
  </objectgroup>
 </tile>
</tileset>
