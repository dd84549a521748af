#pragma once

// OpenGL's fixed pipeline, written out. Positions are in the world's axes, measured from the eye.

namespace lancer::viewer::shaders {

/// Flat and Gouraud shading call this at vertices, and per-pixel shading at fragments.
inline constexpr const char* lighting = R"(#version 330 core
const int most_lights = 32;
struct Light {
  vec4 position;  // w is 0 for a directional light.
  vec3 color, attenuation;
  vec3 direction;
  vec3 spot;  // The cosine of the cutoff, the steepness of the edge, and the exponent.
};
uniform Light lights[most_lights];
uniform int first_light, end_light;
uniform vec3 ambient_cube[6];
uniform vec3 forward;
uniform bool is_orthographic, local_viewer;
uniform int interpolation;
uniform float exponent;
const int per_facet = 0, per_vertex = 1, per_pixel = 2;

float power(float base, float to) { return to == 0.0 ? 1.0 : pow(max(base, 0.0), to); }

// Its columns are the ambient, the diffuse and the specular light.
mat3 shine(vec3 position, vec3 normal) {
  vec3 view = local_viewer && !is_orthographic ? normalize(position) : forward;
  mat3 sum = mat3(0.0);
  for (int axis = 0; axis < 3; ++axis)
    sum[0] += normal[axis] * normal[axis] * ambient_cube[2 * axis + int(normal[axis] > 0.0)];
  for (int i = first_light; i < end_light; ++i) {
    vec3 to_light = lights[i].position.xyz - lights[i].position.w * position;
    float d = length(to_light);
    to_light /= d;
    float cosine = dot(normal, to_light);
    if (cosine <= 0.0) continue;
    float off_axis = -dot(to_light, lights[i].direction);
    float spot = smoothstep(0.0, 1.0, (off_axis - lights[i].spot.x) * lights[i].spot.y) *
                 power(off_axis, lights[i].spot.z);
    vec3 color = lights[i].color * spot / dot(lights[i].attenuation, vec3(1.0, d, d * d));
    sum[1] += color * cosine;
    sum[2] += color * power(dot(reflect(view, normal), to_light), exponent);
  }
  return sum;
}
)";

inline constexpr const char* vertex = R"(
layout(location = 0) in vec3 own_position;
layout(location = 1) in vec3 own_normal;
layout(location = 2) in vec2 own_uv;
uniform mat4 world_from_own, clip_from_world;
uniform mat3 normal_matrix;
uniform vec4 caster_height;  // For a planar shadow; otherwise it gives 1 everywhere.
uniform vec2 caster_range;
out vec3 position, normal;
out vec2 uv;
out mat3 vertex_light;
flat out mat3 facet_light;

void main() {
  vec4 world = world_from_own * vec4(own_position, 1.0);
  position = world.xyz;
  normal = normalize(normal_matrix * own_normal);
  uv = own_uv;
  vertex_light = interpolation == per_pixel ? mat3(0.0) : shine(position, normal);
  facet_light = vertex_light;
  gl_Position = clip_from_world * world;
  gl_ClipDistance[0] = dot(caster_height, world) - caster_range.x;
  gl_ClipDistance[1] = 1.0 - dot(caster_height, world) / caster_range.y;
}
)";

inline constexpr const char* fragment = R"(
struct Map {
  int mode;  // -1 if there is none; else modulate, replace or blend.
  bool is_srgb;
  mat3 tile_from_uv;
};
uniform Map color_map, emission_map, alpha_map;
uniform sampler2D color_image, emission_image, alpha_image;
uniform vec3 diffuse, ambient, specular, emission, transparent;
uniform float alpha, alpha_cutoff;
uniform bool ambient_is_diffuse, alpha_is_grey;
uniform int fog_kind;
uniform vec3 fog_color, fog_range;  // Start, end and density.
uniform vec4 section;
uniform float depth_scale;
uniform int job;
const int surface = 0, shadow_mask = 1, one_light = 2;
in vec3 position, normal;
in vec2 uv;
in mat3 vertex_light;
flat in mat3 facet_light;
layout(location = 0, index = 0) out vec4 color;
layout(location = 0, index = 1) out vec4 share_of_what_is_behind;

vec4 look_up(Map map, sampler2D image) {
  vec4 texel = textureLod(image, (map.tile_from_uv * vec3(uv, 1.0)).xy, 0.0);
  if (map.is_srgb) {
    texel.rgb = mix(texel.rgb / 12.92, pow((texel.rgb + 0.055) / 1.055, vec3(2.4)),
                    step(0.04045, texel.rgb));
  }
  return texel;
}

vec3 textured(Map map, sampler2D image, vec3 plain) {
  if (map.mode < 0) return plain;
  vec4 texel = look_up(map, image);
  return map.mode == 0 ? texel.rgb * plain : mix(plain, texel.rgb, map.mode == 1 ? 1.0 : texel.a);
}

float coverage() {
  if (alpha_map.mode < 0) return alpha;
  vec4 texel = look_up(alpha_map, alpha_image);
  float found = alpha_is_grey ? dot(texel.rgb, vec3(1.0 / 3.0)) : texel.a;
  return alpha * (alpha_cutoff > 0.0 ? step(alpha_cutoff, found) : found);
}

float clarity(float d) {
  if (fog_kind == 1) return clamp((fog_range.y - d) / (fog_range.y - fog_range.x), 0.0, 1.0);
  d *= fog_range.z;
  return fog_kind == 0 ? 1.0 : exp(fog_kind == 2 ? -d : -d * d);
}

void main() {
  float there = coverage();
  float d = is_orthographic ? dot(position, forward) : length(position);
  if (dot(section, vec4(position, 1.0)) > 0.0) discard;
  if (job == shadow_mask ? there < 0.5 : there == 0.0 || d < 0.0) discard;
  gl_FragDepth = d / (d + depth_scale);
  if (job == shadow_mask) return;

  mat3 light = interpolation == per_pixel ? shine(position, normalize(normal))
               : interpolation == per_vertex ? vertex_light : facet_light;
  vec3 base = textured(color_map, color_image, diffuse);
  vec3 own = (1.0 - transparent) * base * light[1] + specular * light[2];
  float clear = clarity(d);
  vec3 through = mix(vec3(1.0), transparent, there);
  share_of_what_is_behind = vec4(through, 0.0);
  if (job == one_light) {
    color = vec4(clear * own, 0.0);
    return;
  }
  own += textured(emission_map, emission_image, emission) +
         (1.0 - transparent) * (ambient_is_diffuse ? base : ambient) * light[0];
  color = vec4(clear * there * own + (1.0 - clear) * (1.0 - through) * fog_color, 1.0);
}
)";

}  // namespace lancer::viewer::shaders
