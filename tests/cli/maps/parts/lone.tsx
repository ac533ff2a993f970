<?xml version="1.0" encoding="UTF-8"?>
<tileset name="lone" tilewidth="30" tileheight="22" tilecount="2" columns="0" objectalignment="center">
 <tile id="0">
  <image source="lone0.png" width="10" height="22"/>
 </tile>
 <tile id="4">
  <image source="lone1.png" width="30" height="14"/>
 </tile>
</tileset>
