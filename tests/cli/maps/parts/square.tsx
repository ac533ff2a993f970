<?xml version="1.0" encoding="UTF-8"?>
<tileset name="square" tilewidth="16" tileheight="16" tilecount="6" columns="3">
 <image source="square.png" width="48" height="32"/>
 <tile id="5">
  <animation>
   <frame tileid="1" duration="100"/>
   <frame tileid="2" duration="100"/>
  </animation>
 </tile>
</tileset>
