// Stresses vector maths in small records: a ray tracer with shadows and reflections.
import gleam/float
import gleam/int
import gleam/io
import gleam/list
import gleam/option.{type Option, None, Some}

type Vector {
  Vector(x: Float, y: Float, z: Float)
}

type Sphere {
  Sphere(centre: Vector, radius: Float, shine: Float)
}

type Hit {
  Hit(distance: Float, sphere: Sphere)
}

const size = 300

const light = Vector(0.48, 0.8, -0.36)

fn add(a: Vector, b: Vector) -> Vector {
  Vector(a.x +. b.x, a.y +. b.y, a.z +. b.z)
}

fn scale(a: Vector, by: Float) -> Vector {
  Vector(a.x *. by, a.y *. by, a.z *. by)
}

fn subtract(a: Vector, b: Vector) -> Vector {
  Vector(a.x -. b.x, a.y -. b.y, a.z -. b.z)
}

fn dot(a: Vector, b: Vector) -> Float {
  a.x *. b.x +. a.y *. b.y +. a.z *. b.z
}

fn unit(a: Vector) -> Vector {
  let assert Ok(length) = float.square_root(dot(a, a))
  scale(a, 1.0 /. length)
}

fn nearest(scene: List(Sphere), from: Vector, along: Vector) -> Option(Hit) {
  use best: Option(Hit), sphere <- list.fold(scene, None)
  let offset = subtract(sphere.centre, from)
  let middle = dot(offset, along)
  let square =
    middle *. middle -. dot(offset, offset) +. sphere.radius *. sphere.radius
  case float.square_root(square), best {
    Error(Nil), _ -> best
    Ok(half), _ if middle -. half <. 0.001 -> best
    Ok(half), Some(hit) if hit.distance <. middle -. half -> best
    Ok(half), _ -> Some(Hit(middle -. half, sphere))
  }
}

fn trace(scene: List(Sphere), from: Vector, along: Vector, depth: Int) -> Float {
  case nearest(scene, from, along) {
    Some(Hit(distance, sphere)) if depth > 0 -> {
      let point = add(from, scale(along, distance))
      let normal = unit(subtract(point, sphere.centre))
      let lit = case nearest(scene, point, light) {
        None -> float.max(0.0, dot(normal, light))
        Some(_) -> 0.0
      }
      let bounce = subtract(along, scale(normal, 2.0 *. dot(along, normal)))
      lit +. sphere.shine *. trace(scene, point, bounce, depth - 1)
    }
    _ -> 0.1
  }
}

pub fn main() {
  let scene =
    int.range(
      0,
      16,
      [Sphere(Vector(0.0, -1002.0, 8.0), 1000.0, 0.2)],
      fn(scene, n) {
        let centre =
          Vector(
            int.to_float(n % 4 * 2 - 3),
            int.to_float(n % 3 - 1),
            int.to_float(n / 4 * 2 + 6),
          )
        [Sphere(centre, 0.8, 0.5), ..scene]
      },
    )
  let place = fn(n) { int.to_float(n) /. int.to_float(size) -. 0.5 }
  let total = {
    use total, row <- int.range(0, size, 0)
    use total, column <- int.range(0, size, total)
    let along = unit(Vector(place(column), place(row), 1.0))
    total
    + float.truncate(trace(scene, Vector(0.0, 0.0, 0.0), along, 4) *. 255.0)
  }
  io.println("brightness " <> int.to_string(total))
}
