<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.8" name="flags" tilewidth="16" tileheight="32" tilecount="5" columns="5">
 <image source="flags.png" width="80" height="32" />
 <tile id="0" type="Flag" />
</tileset>
