//! Which variables may still be read.

use nwhost_compiler::ir::Var;

use crate::body::Body;

/// For each block, the `wanted` variables that are live when it starts, in the order of their numbers.
///
/// Each variable is traced back from its uses to its definitions. Most never leave their block, so that
/// takes far less time and memory than a set of all variables for each block would.
pub(crate) fn live_in(body: &Body, wanted: impl Fn(Var) -> bool) -> Vec<Vec<Var>> {
    const NOWHERE: usize = usize::MAX;
    let mut predecessors = vec![Vec::new(); body.blocks.len()];
    let (mut uses, mut definitions) = (Vec::new(), Vec::new());
    let mut last_defined_in = vec![NOWHERE; body.cells.len()];
    for (at, block) in body.blocks.iter().enumerate() {
        block.targets.iter().for_each(|target| predecessors[target.index()].push(at));
        for step in &block.steps {
            let exposed =
                step.inputs.iter().filter(|var| last_defined_in[var.index()] != at && wanted(**var));
            uses.extend(exposed.map(|&var| (var, at)));
            for &var in step.outputs.iter().filter(|var| wanted(**var)) {
                last_defined_in[var.index()] = at;
                definitions.push((var, at));
            }
        }
    }
    uses.sort_unstable();
    definitions.sort_unstable();

    let mut live = vec![Vec::new(); body.blocks.len()];
    let mut pending = Vec::new();
    // A block defines the variable being traced if it is marked with it.
    let (mut defines, mut definitions) = (vec![None; body.blocks.len()], definitions.into_iter().peekable());
    for (var, block) in uses {
        while let Some((defined, at)) = definitions.next_if(|&(defined, _)| defined <= var) {
            defines[at] = Some(defined);
        }
        pending.push(block);
        while let Some(block) = pending.pop() {
            if live[block].last() != Some(&var) {
                live[block].push(var);
                pending.extend(predecessors[block].iter().filter(|&&before| defines[before] != Some(var)));
            }
        }
    }
    live
}
