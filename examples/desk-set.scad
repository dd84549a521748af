// A tray with a twisted pen pot and a die.
//   lancer render examples/desk-set.scad -D twist=0 -D 'label="Ada"'

twist = 75;
label = "LANCER";

size = [130, 80];
floor_height = 4;

module rounded(size, radius) offset(radius) offset(-radius) square(size, center = true);

module tray() difference() {
  hull() for (x = [-1, 1], y = [-1, 1], z = [5, 9])
    translate([x * (size.x / 2 - 5), y * (size.y / 2 - 5), z]) sphere(5);
  translate([0, 0, floor_height]) linear_extrude(20) rounded(size - [12, 12], 4);
}

module lettering()
  translate([0, -size.y / 2 + 0.1, 7]) rotate([90, 0, 0]) linear_extrude(0.7)
    text(label, size = 4.5, spacing = 1.5, halign = "center", valign = "center");

module flower(radius) offset(4) offset(-8) offset(4) {
  circle(radius - 5);
  for (angle = [0:45:359]) rotate(angle) translate([radius - 7, 0]) circle(7);
}

module pot(radius, height) {
  linear_extrude(2) offset(-1) flower(radius);
  linear_extrude(height, twist = twist, scale = 1.12) difference() {
    flower(radius);
    offset(-1.6) flower(radius);
  }
}

module pencil(length, paint) {
  color(paint) intersection() {
    cylinder(r = 4, h = length, $fn = 6);
    cylinder(r1 = length / 4, r2 = 0, h = length);
  }
  color("burlywood") translate([0, 0, length - 13.6]) cylinder(r1 = 3.42, r2 = 1.02, h = 9.6);
}

module die(side) difference() {
  color("ivory") minkowski() {
    cube(side - 6, center = true);
    sphere(3);
  }
  faces = [[[0, 0, 0], [[-1, -1], [-1, 1], [0, 0], [1, -1], [1, 1]]],
           [[90, 0, 0], [[-1, -1], [0, 0], [1, 1]]],
           [[0, 90, 0], [[0, 0]]]];
  color("firebrick") for (face = faces, pip = face[1])
    rotate(face[0]) translate([pip.x * side / 4, pip.y * side / 4, side / 2 + 1.2]) sphere(2.6);
}

color("#2f4858") tray();
color("gold") lettering();
translate([-26, 3, floor_height]) {
  color("#f26b4e") pot(26, 62);
  for (pencil = [[20, 100, "teal"], [140, 92, "gold"], [250, 84, "royalblue"]])
    rotate(pencil[0]) translate([5, 0, 3]) rotate([0, 10, 0]) pencil(pencil[1], pencil[2]);
}
translate([32, -4, floor_height + 12]) rotate(20) die(24);
