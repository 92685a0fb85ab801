<?xml version="1.0" encoding="UTF-8"?>
<tileset name="Shore" tilewidth="4" tileheight="4" margin="1" spacing="1" columns="3" objectalignment="center">
 <tileoffset x="-2" y="1"/>
 <image source="art.png" width="16" height="16" trans="050505"/>
 <tile id="2" probability="0.25"><properties><property name="a" value="1"/></properties></tile>
 <tile id="6"><animation><frame tileid="7" duration="30"/><frame tileid="1" duration="0"/></animation></tile>
 <wangsets>
  <wangset name="Sea" type="corner" tile="-1">
   <wangcolor name="Sand &amp; grit" color="#80ffcc00" tile="1" probability="0.5"/>
   <wangcolor name="" color="#0000ff" tile="-1" probability="1"/>
   <wangtile tileid="0" wangid="0,1,0,2,0,2,0,2"/>
   <wangtile tileid="2" wangid="0,1,0,1,0,1,0,1"/>
  </wangset>
 </wangsets>
</tileset>
