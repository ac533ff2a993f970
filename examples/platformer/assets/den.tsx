<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.8" name="den" tilewidth="48" tileheight="40" tilecount="1" columns="1">
 <image source="den.png" width="48" height="40" />
 <tile id="0" type="Goal" />
</tileset>
