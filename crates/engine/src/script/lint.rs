//! Faults that Rhai's parser lets through.

use std::collections::BTreeSet;

use rhai::{AST, ASTNode, Expr, Position, ScriptFuncDef, Stmt};

use crate::limits;

/// The first fault in the text, and where it is.
pub(super) fn fault(ast: &AST) -> Option<(Position, String)> {
    let mut faults = Vec::new();
    ast.walk(&mut |path| {
        if let Some(ASTNode::Stmt(Stmt::FnCall(call, at)) | ASTNode::Expr(Expr::FnCall(call, at) | Expr::MethodCall(call, at))) = path.last()
            && call.args.len() > limits::ARGUMENTS
        {
            faults.push((*at, format!("a call or a closure may take at most {} values", limits::ARGUMENTS)));
        }
        true
    });
    faults.extend(miscaptures(ast));
    faults.into_iter().min()
}

/// A closure that names a variable gets the function of that name instead, if one stands earlier.
fn miscaptures(ast: &AST) -> Vec<(Position, String)> {
    let (closures, named): (Vec<_>, Vec<_>) = ast.iter_fn_def().partition(|function| function.name.contains('$'));
    let names: BTreeSet<_> = named.iter().map(|function| function.name.as_str()).collect();
    let scope = |function: &&rhai::Shared<ScriptFuncDef>| (function.body.position()..=function.body.end_position(), variables(function));
    let scopes: Vec<_> = named.iter().map(scope).collect();
    let mut faults = Vec::new();
    for closure in closures {
        let own = variables(closure);
        visit(closure, |node| {
            let ASTNode::Expr(Expr::Variable(variable, _, at)) = node else { return };
            let name = variable.1.as_str();
            if names.contains(name)
                && !own.contains(name)
                && scopes.iter().any(|(span, variables)| span.contains(at) && variables.contains(name))
            {
                faults.push((*at, format!("{name} is both a variable and a function, which confuses a closure: rename one")));
            }
        });
    }
    faults
}

fn variables(function: &ScriptFuncDef) -> BTreeSet<String> {
    let mut names: BTreeSet<_> = function.params.iter().map(ToString::to_string).collect();
    visit(function, |node| match node {
        ASTNode::Stmt(Stmt::Var(definition, ..)) => names.extend([definition.0.name.to_string()]),
        ASTNode::Stmt(Stmt::For(header, _)) => names.extend([header.0.name.to_string()]),
        _ => {}
    });
    names
}

fn visit(function: &ScriptFuncDef, mut see: impl FnMut(&ASTNode)) {
    for statement in function.body.iter() {
        statement.walk(&mut Vec::new(), &mut |path| {
            path.last().into_iter().for_each(&mut see);
            true
        });
    }
}
