// Calls a library, and plays a game.
mod ball;
mod shop;

use shop::{Item, Shape, Tree};
use std::cell::Cell;
use std::rc::Rc;

struct Screen {
    is_held: Cell<bool>,
}

impl ball::Host for Screen {
    fn is_down(&self, button: &str) -> bool {
        self.is_held.get() && button == "ArrowRight"
    }
    fn rectangle(&self, x: f64, _y: f64, _width: f64, _height: f64, _radius: f64, color: i64) {
        println!("rectangle {} {}", x, color);
    }
    fn text(&self, text: &str, _x: f64, _y: f64, _size: f64, _anchor: f64, _color: i64) {
        println!("text {}", text);
    }
}

fn call_shop() -> Result<(), shop::Failure> {
    const LIMIT: i64 = shop::LIMIT;
    println!("{} {} {}", LIMIT, shop::GREETING, shop::SAMPLE.name);
    let ink = Item { name: "ïnk".into(), price: 2, tags: vec!["x".into(), "y".into()], weight: None };
    let ink = shop::dearer(ink, 3)?;
    println!("{} {} {} {}", ink.name, ink.price, ink.tags.concat(), ink.weight.unwrap());
    let cart = shop::add(shop::add(shop::new()?, ink)?, shop::SAMPLE.clone())?;
    println!("{}", shop::total(shop::items(cart)?)?);
    assert_eq!(shop::parse("41")?, Ok((41, true)));
    assert_eq!(shop::parse("é")?, Err("É".into()));
    let grown = shop::grow(Shape::Group(vec![Shape::Dot, Shape::Circle { radius: 2.0 }]))?;
    assert_eq!(grown, Shape::Group(vec![Shape::Circle { radius: 1.0 }, Shape::Circle { radius: 4.0 }]));
    let node = |left, value| Tree::Node { left: Box::new(left), value, right: Box::new(Tree::Leaf) };
    assert_eq!(shop::sum(node(node(Tree::Leaf, 1), 2))?, 3);
    assert_eq!(shop::twice(Rc::new(|n| Ok(n * 3)))?(1)?, 9);
    assert_eq!(shop::reverse(vec![0, 1, 255])?, [255, 1, 0]);
    println!("{}", shop::positive(0).unwrap_err());
    // The library's own list of these is dropped on this small stack.
    println!("{}", shop::total(vec![shop::SAMPLE.clone(); 200_000])?);
    Ok(())
}

fn play() -> Result<(), ball::Failure> {
    let screen = Rc::new(Screen { is_held: Cell::new(false) });
    ball::set_host(screen.clone());
    let still = ball::update(ball::init()?, 0.5)?;
    screen.is_held.set(true);
    ball::draw(ball::update(still.clone(), 0.5)?)?;
    ball::draw(still)
}

fn main() {
    let small = std::thread::Builder::new().stack_size(1 << 19);
    small.spawn(call_shop).unwrap().join().unwrap().unwrap();
    play().unwrap();
}
