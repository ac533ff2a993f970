<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.8" name="tree" tilewidth="48" tileheight="64" tilecount="1" columns="1">
 <image source="tree.png" width="48" height="64" />
</tileset>
