<!-- A scene in Mitsuba's format. Try -D alpha=0.02 for polished gold. -->
<scene version="3.0.0">
  <default name="alpha" value="0.2"/>
  <default name="spp" value="64"/>

  <integrator type="path"/>
  <sensor type="perspective">
    <float name="fov" value="40"/>
    <transform name="to_world">
      <lookat origin="0, -8, 3.5" target="0, 0, 0.8" up="0, 0, 1"/>
    </transform>
    <sampler type="independent">
      <integer name="sample_count" value="$spp"/>
    </sampler>
    <film type="hdrfilm">
      <integer name="width" value="640"/>
      <integer name="height" value="480"/>
    </film>
  </sensor>

  <emitter type="constant">
    <rgb name="radiance" value="0.5, 0.6, 0.7"/>
  </emitter>
  <shape type="sphere">
    <point name="center" x="-4" y="-3" z="7"/>
    <emitter type="area">
      <rgb name="radiance" value="60, 55, 45"/>
    </emitter>
  </shape>

  <shape type="rectangle">
    <transform name="to_world">
      <scale value="100"/>
    </transform>
    <bsdf type="diffuse"/>
  </shape>
  <shape type="sphere">
    <point name="center" x="-1.2" y="0" z="1"/>
    <bsdf type="roughconductor">
      <string name="material" value="Au"/>
      <string name="distribution" value="ggx"/>
      <float name="alpha" value="$alpha"/>
    </bsdf>
  </shape>
  <shape type="sphere">
    <point name="center" x="1.2" y="0" z="1"/>
    <bsdf type="dielectric"/>
  </shape>
</scene>
