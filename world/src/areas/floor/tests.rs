use super::*;
use crate::Random;
use crate::areas::geometry::on_floor;

fn floor(walls: Vec<Vec<Point>>) -> Floor {
    Floor::new(&AreaPlan { size: [20.0, 20.0], walls, ..AreaPlan::default() }, None)
}

fn stretches(floor: &Floor, from: Point, to: Point) -> Option<Vec<Segment>> {
    let mut points = floor.path(on_floor(from), on_floor(to), &Meter::default())?;
    points.push(on_floor(from));
    Some(points.windows(2).map(|pair| Segment::new(pair[1], pair[0])).collect())
}

#[test]
fn a_path_takes_the_shorter_way_round() {
    let floor = floor(vec![vec![[10.0, 2.0], [10.0, 12.0]]]);
    let path = stretches(&floor, [6.0, 9.0], [14.0, 9.0]).unwrap();
    let length: f32 = path.iter().map(|stretch| stretch.length()).sum();
    assert!((10.0..10.5).contains(&length), "{length}");
}

#[test]
fn nobody_slips_through_a_corner_or_past_the_edge_of_the_area() {
    let room = floor(vec![vec![[5.0, 5.0], [9.0, 5.0], [9.0, 9.0], [5.0, 9.0], [5.0, 5.0]]]);
    assert!(stretches(&room, [1.0, 1.0], [7.0, 7.0]).is_none());
    let halves = floor(vec![vec![[10.0, 0.0], [10.0, 20.0]]]);
    assert!(stretches(&halves, [1.0, 0.0], [19.0, 0.0]).is_none());
}

/// In a maze of 4 m cells, a search over the cells says which can be reached and bounds the length.
#[test]
fn paths_through_random_mazes_agree_with_a_search_over_cells() {
    let middle = |(x, y): (i32, i32)| [x as f32 * 4.0 + 2.0, y as f32 * 4.0 + 2.0];
    for seed in 0..100 {
        let mut random = Random::derive(seed, b"maze", 0);
        let mut walls = Vec::new();
        for (x, y) in (0..25).map(|cell| ((cell % 5 * 4) as f32, (cell / 5 * 4) as f32)) {
            let ends = [[x + 4.0, y], [x, y + 4.0]].into_iter();
            walls.extend(ends.filter(|_| random.below(100) < 40).map(|end| vec![[x, y], end]));
        }
        let floor = floor(walls);
        let neighbours = |&(x, y): &(i32, i32)| {
            let is_open = |&next: &(i32, i32)| {
                (0..5).contains(&next.0.min(next.1))
                    && next.0.max(next.1) < 5
                    && floor.is_clear(on_floor(middle((x, y))), on_floor(middle(next)), &Meter::default())
            };
            [(x - 1, y), (x + 1, y), (x, y - 1), (x, y + 1)].into_iter().filter(is_open).collect::<Vec<_>>()
        };
        let cells = pathfinding::prelude::bfs(&(0, 0), neighbours, |&cell| cell == (4, 3));
        let path = stretches(&floor, middle((0, 0)), middle((4, 3)));
        assert_eq!(path.is_some(), cells.is_some(), "seed {seed}");
        if let Some((path, cells)) = path.zip(cells) {
            let length: f32 = path.iter().map(|stretch| stretch.length()).sum();
            assert!(length <= 4.0 * (cells.len() - 1) as f32, "seed {seed}");
            assert!(
                path.iter().all(|stretch| floor.drawn.iter().all(|wall| stretch.meets(wall.line).is_none()))
            );
        }
    }
}

/// The length of the shortest way that bends only just beyond walls' ends, found by trying every pair of such points.
fn shortest_by_brute_force(floor: &Floor, from: Vector, to: Vector) -> Option<f32> {
    let meter = Meter::default();
    let ends = floor.drawn.iter().flat_map(|wall| [wall.line.from, wall.line.to]);
    let around = |end| (0..4).map(move |n| end + Vector::from_angle(45.0 + 90.0 * n as f32) * 0.35);
    let turns = ends.clone().flat_map(around).filter(|&turn| floor.is_walkable(turn, &meter));
    let points: Vec<_> = [from, to].into_iter().chain(turns).collect();
    let successors = |&at: &usize| {
        let is_clear = |&next: &usize| {
            let way = Segment::new(points[at], points[next]);
            floor.drawn.iter().all(|wall| way.passes(wall.line).is_none())
                && ends.clone().all(|end| way.distance_to(end) > 2.0 * mesh::CRACK)
        };
        let step = |next| (next, (floor_distance(points[at], points[next]) * 1000.0) as u32);
        (0..points.len()).filter(is_clear).map(step).collect::<Vec<_>>()
    };
    Some(pathfinding::prelude::dijkstra(&0, successors, |&at| at == 1)?.1 as f32 / 1000.0)
}

/// The walls cross, overlap, leave the area, and on the coarse grids end on one another.
#[test]
fn paths_among_random_walls_cross_none_and_are_nearly_the_shortest() {
    for seed in 0..300 {
        let mut random = Random::derive(seed, b"walls", 0);
        let steps = [8, 24, 2400][seed as usize % 3];
        let mut point = || [(); 2].map(|()| random.below(steps + 1) as f32 * 24.0 / steps as f32 - 2.0);
        let mut wall = || {
            let [from, toward] = [point(), point()];
            vec![from, [0, 1].map(|axis| from[axis] + (toward[axis] - from[axis]) * 0.5)]
        };
        let floor = floor((0..12).map(|_| wall()).collect());
        let (from, to) = ([0.63, 1.37], [19.21, 18.43]);
        let path = stretches(&floor, from, to);
        let meets_wall =
            |stretch: &Segment| floor.drawn.iter().any(|wall| stretch.meets(wall.line).is_some());
        assert!(!path.iter().flatten().any(meets_wall), "seed {seed}");
        if let Some(shortest) = shortest_by_brute_force(&floor, on_floor(from), on_floor(to)) {
            let length = path.map(|path| path.iter().map(|stretch| stretch.length()).sum::<f32>());
            assert!(
                length.is_some_and(|length| length < 1.1 * shortest),
                "seed {seed}: {length:?}, {shortest}"
            );
        }
    }
}

/// Whole metres make many walls cross at or very near one point.
#[test]
fn a_thicket_of_walls_has_a_way_round_it() {
    for seed in 0..400 {
        let mut random = Random::derive(seed, b"thicket", 0);
        let mut point = || [(); 2].map(|()| 3.0 + random.below(15) as f32);
        let floor = floor((0..25 + seed % 16).map(|_| vec![point(), point()]).collect());
        let path = stretches(&floor, [0.5, 10.5], [19.5, 10.2]).unwrap_or_else(|| panic!("seed {seed}"));
        assert!(
            path.iter().all(|stretch| floor.drawn.iter().all(|wall| stretch.meets(wall.line).is_none())),
            "seed {seed}"
        );
    }
}

#[test]
fn walls_that_nearly_meet_leave_no_way_between_them() {
    let floor = floor(vec![vec![[0.0, 3.0], [13.0, 10.0]], vec![[10.0, 8.4], [10.0, 19.99]]]);
    assert!(stretches(&floor, [2.0, 15.0], [15.0, 15.0]).is_none());
}
