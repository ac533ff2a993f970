<?xml version="1.0" encoding="UTF-8"?>
<tileset name="tall" tilewidth="20" tileheight="28" margin="2" spacing="3" tilecount="6" columns="3">
 <tileoffset x="-3" y="5"/>
 <image source="tall.png" trans="ff00ff" width="70" height="63"/>
</tileset>
