<?xml version="1.0" encoding="utf-8"?>
<scene version="0.5.0">
  <shape type="obj">
    <string name="filename" value="tetrahedron.obj"/>
    <float name="maxSmoothAngle" value="30"/>
    <bsdf type="coating">
      <float name="intIOR" value="1.4"/>
      <bsdf type="mixturebsdf">
        <string name="weights" value="0.3, 0.6"/>
        <bsdf type="diffuse"><srgb name="reflectance" value="#f9aa34"/></bsdf>
        <bsdf type="phong"><float name="exponent" value="40"/></bsdf>
      </bsdf>
    </bsdf>
  </shape>
  <shape type="sphere">
    <point name="center" x="-2" y="0" z="0"/>
    <float name="radius" value="0.5"/>
    <bsdf type="diffuse">
      <texture name="reflectance" type="scale">
        <float name="scale" value="0.5"/>
        <texture type="bitmap">
          <string name="filename" value="tiles.png"/>
          <string name="channel" value="g"/>
          <float name="gamma" value="2.2"/>
          <float name="uscale" value="2"/>
        </texture>
      </texture>
    </bsdf>
  </shape>
  <emitter type="point">
    <blackbody name="intensity" temperature="3000K" scale="0.1"/>
    <point name="position" x="0" y="4" z="2"/>
  </emitter>
</scene>
