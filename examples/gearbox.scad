// A planetary gear with a crank. gearbox.scn is a shot of it.
//   lancer render examples/gearbox.scad --frames 0-49 -o gearbox.mp4
// gearbox.csg is its export, which needs no OpenSCAD to render.

gear_module = 2;
sun_teeth = 12;
planet_teeth = 15;
face = 11;

ring_teeth = sun_teeth + 2 * planet_teeth;
orbit = gear_module * (sun_teeth + planet_teeth) / 2;
rim = gear_module * ring_teeth / 2 + 13;
// A third of a turn brings the next planet to the same place.
carrier_angle = 20 + 120 * $t;

module teeth(count, play = 0) {
  r = gear_module * count / 2;
  flank = [[-1.2, 0.94], [-0.4, 0.9], [0.1, 0.74], [0.6, 0.53], [0.95, 0.3]];
  polygon([for (i = [0:count - 1], side = [-1, 1], k = side < 0 ? [0:4] : [4:-1:0])
    let (angle = 360 * i / count + side * (flank[k].y + play) * gear_module / r * 180 / PI)
      (r + (flank[k].x + 2 * play) * gear_module) * [cos(angle), sin(angle)]]);
}

module chamfered(radius, height, edge) intersection() {
  cylinder(r = radius, h = height);
  cylinder(r1 = radius - edge + height, r2 = radius - edge, h = height);
  cylinder(r1 = radius - edge, r2 = radius - edge + height, h = height);
}

module screw(radius) color("#40434a") difference() {
  chamfered(radius, radius, radius / 7);
  translate([0, 0, radius / 3]) cylinder(r = 0.58 * radius, h = radius, $fn = 6);
}

module around(count, distance) for (i = [0:count - 1]) rotate(360 * i / count) translate([distance, 0]) children();

module base() color("saddlebrown") hull() around(4, 1.414 * (rim - 6)) chamfered(15, 12, 1.6);

module ring() color("#1f63b8") difference() {
  chamfered(rim, face + 2, 1.2);
  translate([0, 0, -1]) linear_extrude(face + 4) rotate(180 / ring_teeth) teeth(ring_teeth, 0.1);
  around(9, rim - 6) translate([0, 0, face]) cylinder(r = 3.7, h = 3);
  rotate(20) around(9, rim + 5.5) translate([0, 0, -1]) cylinder(r = 8, h = face + 4);
}

module gear(count) intersection() {
  linear_extrude(face) teeth(count);
  chamfered(gear_module * (count / 2 + 1), face, 1);
}

module planet() color("#e2b662") difference() {
  gear(planet_teeth);
  around(6, 8.3) translate([0, 0, -1]) cylinder(r = 2.3, h = face + 2);
}

module carrier() color("silver") difference() {
  union() {
    for (i = [0:2]) rotate(120 * i) hull() {
      chamfered(8, 3.5, 0.6);
      translate([orbit, 0]) chamfered(5, 3.5, 0.6);
    }
    chamfered(6, 13, 0.6);
  }
  around(3, 0) hull() for (x = [12, orbit - 8]) translate([x, 0, -1]) cylinder(r = 1.8, h = 6);
}

module crank(length) {
  color("silver") hull() {
    chamfered(7, 4, 0.7);
    translate([length, 0]) chamfered(5, 4, 0.7);
  }
  translate([0, 0, 4]) screw(4.2);
  color("#f2612b") translate([length, 0, 4.2]) rotate_extrude() polygon(
    concat([[0, 0]], [for (a = [0:4:120]) [6.6 - 2.4 * sin(1.5 * a), a / 10]],
           [for (a = [-24:6:90]) [0.02 + 7.2 * cos(a), 14.9 + 6.4 * sin(a)]], [[0, 21.3]]));
}

rotate(45) base();
translate([0, 0, 12]) {
  ring();
  around(9, rim - 6) translate([0, 0, face]) screw(3.1);
  color("#d98a62") translate([0, 0, 1])
    rotate(carrier_angle * (1 + ring_teeth / sun_teeth) + 180 / sun_teeth) gear(sun_teeth);
  for (i = [0:2]) let (angle = carrier_angle + 120 * i) rotate(angle) translate([orbit, 0, 1]) {
    rotate(180 / planet_teeth - angle * ring_teeth / planet_teeth) planet();
    translate([0, 0, face + 4]) screw(3.3);
  }
  translate([0, 0, face + 1.5]) rotate(carrier_angle) {
    carrier();
    translate([0, 0, 13]) rotate(180) crank(40);
  }
}
