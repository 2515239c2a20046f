% A user's program, grounded on its own and run here from facts, so programs share no predicate.
% Atoms are numbers; a negative number is a negated atom.
%
% Reads    reads(M,Atom,A), rule(M,Rule,Head), body(M,Rule,Literal), sum_rule(M,Rule,Head,Bound),
%          term(M,Rule,Literal,Weight)
% Derives  holds(M,Atom)
#defined reads/3. #defined rule/3. #defined body/3. #defined sum_rule/4. #defined term/4.

holds(M,Atom) :- reads(M,Atom,A), pick(A).
holds(M,Head) :- rule(M,Rule,Head), holds(M,L) : body(M,Rule,L), L > 0;
                 not holds(M,-L) : body(M,Rule,L), L < 0.
holds(M,Head) :- sum_rule(M,Rule,Head,Bound),
                 #sum { Weight,L : term(M,Rule,L,Weight), L > 0, holds(M,L) ;
                        Weight,L : term(M,Rule,L,Weight), L < 0, not holds(M,-L) } >= Bound.
