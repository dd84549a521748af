<scene version="3.0.0">
  <default name="depth" value="4"/>
  <path value="."/>
  <include filename="version-0.5.xml"/>
  <integrator type="volpath"><integer name="max_depth" value="$depth"/></integrator>
  <sensor type="thinlens">
    <float name="fov" value="50"/>
    <string name="fov_axis" value="diagonal"/>
    <float name="aperture_radius" value="0.1"/>
    <float name="focus_distance" value="6"/>
    <transform name="to_world"><lookat origin="0, 2, 6" target="0, 0, 0" up="0, 1, 0"/></transform>
    <sampler type="independent"><integer name="sample_count" value="4"/></sampler>
    <film type="hdrfilm">
      <integer name="width" value="16"/><integer name="height" value="12"/>
      <integer name="crop_width" value="8"/><rfilter type="tent"/>
    </film>
  </sensor>
  <texture type="bitmap" id="tiles">
    <string name="filename" value="tiles.png"/>
    <string name="wrap_mode" value="mirror"/>
    <transform name="to_uv"><scale x="2" y="3"/><rotate z="1" angle="20"/></transform>
  </texture>
  <bsdf type="twosided" id="floor">
    <bsdf type="bumpmap">
      <ref id="tiles"/><float name="scale" value="0.1"/>
      <bsdf type="roughplastic"><boolean name="nonlinear" value="true"/></bsdf>
    </bsdf>
    <bsdf type="normalmap"><ref name="normalmap" id="tiles"/><bsdf type="principled"/></bsdf>
  </bsdf>
  <alias id="floor" as="ground"/>
  <shape type="disk">
    <transform name="to_world"><matrix value="4 0 0 0  0 0 1 -1  0 -4 0 0  0 0 0 1"/></transform>
    <ref id="ground"/>
  </shape>
  <shape type="shapegroup" id="group">
    <shape type="ply">
      <string name="filename" value="tetrahedron.ply"/>
      <bsdf type="blendbsdf">
        <texture name="weight" type="checkerboard"/>
        <bsdf type="diffuse"><spectrum name="reflectance" value="400:0.1, 700:0.8"/></bsdf>
        <bsdf type="diffuse"/>
      </bsdf>
    </shape>
    <shape type="cylinder">
      <point name="p1" value="0, 1, 0"/>
      <bsdf type="mask"><bsdf type="conductor"><string name="material" value="Au"/></bsdf></bsdf>
    </shape>
  </shape>
  <shape type="instance">
    <ref id="group"/><transform name="to_world"><translate x="2"/></transform>
  </shape>
  <shape type="cube">
    <bsdf type="roughdielectric"><string name="int_ior" value="water"/></bsdf>
    <medium type="homogeneous" name="interior"><rgb name="albedo" value="0"/></medium>
  </shape>
  <shape type="rectangle">
    <boolean name="flip_normals" value="true"/>
    <emitter type="area"><rgb name="radiance" value="1, 2, 3"/></emitter>
  </shape>
  <shape type="sphere">
    <bsdf type="blendbsdf">
      <texture type="checkerboard" name="weight"><texture type="bitmap" name="color0"><string name="filename" value="tiles.png"/></texture></texture>
      <bsdf type="roughconductor"><float name="alpha_u" value="0.1"/><float name="alpha_v" value="0.4"/></bsdf>
      <bsdf type="principled"><float name="sheen" value="1"/><float name="clearcoat" value="0.5"/><float name="anisotropic" value="0.5"/></bsdf>
    </bsdf>
  </shape>
  <shape type="cube">
    <transform name="to_world"><translate x="1"/></transform>
    <bsdf type="null"/>
    <medium type="heterogeneous" name="interior">
      <volume type="gridvolume" name="sigma_t"><string name="filename" value="smoke.vol"/><boolean name="use_grid_bbox" value="true"/></volume>
      <float name="scale" value="2"/><phase type="hg"><float name="g" value="0.5"/></phase>
    </medium>
  </shape>
  <emitter type="envmap"><string name="filename" value="tiles.png"/></emitter>
  <emitter type="spot"><float name="cutoff_angle" value="30"/></emitter>
  <emitter type="directional"><vector name="direction" x="1" y="-1"/></emitter>
</scene>
