<tileset name="Walls" tilewidth="4" tileheight="4">
 <grid orientation="isometric" width="4" height="2"/>
 <image source="C:\art\ART.PNG"/>
 <terraintypes><terrain name="mud" tile="0"/></terraintypes>
 <tile id="0" terrain="0,0,0,0"><objectgroup/></tile>
 <wangsets>
  <wangset name="old"><wangedgecolor name="a"/><wangedgecolor name="b"/>
   <wangtile tileid="5" wangid="0x20201"/><wangtile tileid="5" wangid="0x2020001" hflip="1"/>
  </wangset>
  <wangset name="blob" type="mixed"><wangcolor name="wall"/>
   <wangtile tileid="0" wangid="1,0,1,0,0,0,0,0"/><wangtile tileid="2" wangid="1,1,1,1,1,1,1,1"/>
  </wangset>
 </wangsets>
</tileset>
