<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.8" name="ground" tilewidth="16" tileheight="16" tilecount="144" columns="16">
 <image source="ground.png" width="256" height="144" />
 <tile id="49">
  <objectgroup draworder="index">
   <object id="1" x="0" y="0" width="8" height="8" />
  </objectgroup>
  <animation>
   <frame tileid="49" duration="350" />
   <frame tileid="65" duration="350" />
   <frame tileid="81" duration="350" />
   <frame tileid="97" duration="350" />
  </animation>
 </tile>
 <tile id="50">
  <objectgroup draworder="index">
   <object id="1" x="8" y="0" width="8" height="8" />
  </objectgroup>
  <animation>
   <frame tileid="50" duration="350" />
   <frame tileid="66" duration="350" />
   <frame tileid="82" duration="350" />
   <frame tileid="98" duration="350" />
  </animation>
 </tile>
 <tile id="51">
  <objectgroup draworder="index">
   <object id="1" x="0" y="0" width="8" height="8" />
   <object id="2" x="8" y="0" width="8" height="8" />
  </objectgroup>
  <animation>
   <frame tileid="51" duration="350" />
   <frame tileid="67" duration="350" />
   <frame tileid="83" duration="350" />
   <frame tileid="99" duration="350" />
  </animation>
 </tile>
 <tile id="52">
  <objectgroup draworder="index">
   <object id="1" x="0" y="8" width="8" height="8" />
  </objectgroup>
  <animation>
   <frame tileid="52" duration="350" />
   <frame tileid="68" duration="350" />
   <frame tileid="84" duration="350" />
   <frame tileid="100" duration="350" />
  </animation>
 </tile>
 <tile id="53">
  <objectgroup draworder="index">
   <object id="1" x="0" y="0" width="8" height="8" />
   <object id="2" x="0" y="8" width="8" height="8" />
  </objectgroup>
  <animation>
   <frame tileid="53" duration="350" />
   <frame tileid="69" duration="350" />
   <frame tileid="85" duration="350" />
   <frame tileid="101" duration="350" />
  </animation>
 </tile>
 <tile id="54">
  <objectgroup draworder="index">
   <object id="1" x="8" y="0" width="8" height="8" />
   <object id="2" x="0" y="8" width="8" height="8" />
  </objectgroup>
  <animation>
   <frame tileid="54" duration="350" />
   <frame tileid="70" duration="350" />
   <frame tileid="86" duration="350" />
   <frame tileid="102" duration="350" />
  </animation>
 </tile>
 <tile id="55">
  <objectgroup draworder="index">
   <object id="1" x="0" y="0" width="8" height="8" />
   <object id="2" x="8" y="0" width="8" height="8" />
   <object id="3" x="0" y="8" width="8" height="8" />
  </objectgroup>
  <animation>
   <frame tileid="55" duration="350" />
   <frame tileid="71" duration="350" />
   <frame tileid="87" duration="350" />
   <frame tileid="103" duration="350" />
  </animation>
 </tile>
 <tile id="56">
  <objectgroup draworder="index">
   <object id="1" x="8" y="8" width="8" height="8" />
  </objectgroup>
  <animation>
   <frame tileid="56" duration="350" />
   <frame tileid="72" duration="350" />
   <frame tileid="88" duration="350" />
   <frame tileid="104" duration="350" />
  </animation>
 </tile>
 <tile id="57">
  <objectgroup draworder="index">
   <object id="1" x="0" y="0" width="8" height="8" />
   <object id="2" x="8" y="8" width="8" height="8" />
  </objectgroup>
  <animation>
   <frame tileid="57" duration="350" />
   <frame tileid="73" duration="350" />
   <frame tileid="89" duration="350" />
   <frame tileid="105" duration="350" />
  </animation>
 </tile>
 <tile id="58">
  <objectgroup draworder="index">
   <object id="1" x="8" y="0" width="8" height="8" />
   <object id="2" x="8" y="8" width="8" height="8" />
  </objectgroup>
  <animation>
   <frame tileid="58" duration="350" />
   <frame tileid="74" duration="350" />
   <frame tileid="90" duration="350" />
   <frame tileid="106" duration="350" />
  </animation>
 </tile>
 <tile id="59">
  <objectgroup draworder="index">
   <object id="1" x="0" y="0" width="8" height="8" />
   <object id="2" x="8" y="0" width="8" height="8" />
   <object id="3" x="8" y="8" width="8" height="8" />
  </objectgroup>
  <animation>
   <frame tileid="59" duration="350" />
   <frame tileid="75" duration="350" />
   <frame tileid="91" duration="350" />
   <frame tileid="107" duration="350" />
  </animation>
 </tile>
 <tile id="60">
  <objectgroup draworder="index">
   <object id="1" x="0" y="8" width="8" height="8" />
   <object id="2" x="8" y="8" width="8" height="8" />
  </objectgroup>
  <animation>
   <frame tileid="60" duration="350" />
   <frame tileid="76" duration="350" />
   <frame tileid="92" duration="350" />
   <frame tileid="108" duration="350" />
  </animation>
 </tile>
 <tile id="61">
  <objectgroup draworder="index">
   <object id="1" x="0" y="0" width="8" height="8" />
   <object id="2" x="0" y="8" width="8" height="8" />
   <object id="3" x="8" y="8" width="8" height="8" />
  </objectgroup>
  <animation>
   <frame tileid="61" duration="350" />
   <frame tileid="77" duration="350" />
   <frame tileid="93" duration="350" />
   <frame tileid="109" duration="350" />
  </animation>
 </tile>
 <tile id="62">
  <objectgroup draworder="index">
   <object id="1" x="8" y="0" width="8" height="8" />
   <object id="2" x="0" y="8" width="8" height="8" />
   <object id="3" x="8" y="8" width="8" height="8" />
  </objectgroup>
  <animation>
   <frame tileid="62" duration="350" />
   <frame tileid="78" duration="350" />
   <frame tileid="94" duration="350" />
   <frame tileid="110" duration="350" />
  </animation>
 </tile>
 <tile id="63">
  <properties>
   <property name="solid" type="bool" value="true" />
  </properties>
  <animation>
   <frame tileid="63" duration="350" />
   <frame tileid="79" duration="350" />
   <frame tileid="95" duration="350" />
   <frame tileid="111" duration="350" />
  </animation>
 </tile>
 <tile id="130">
  <properties>
   <property name="solid" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="131">
  <properties>
   <property name="solid" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="132">
  <properties>
   <property name="solid" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="135">
  <properties>
   <property name="solid" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="136">
  <properties>
   <property name="solid" type="bool" value="true" />
  </properties>
 </tile>
</tileset>
