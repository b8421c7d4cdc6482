package org.r2o2.core.preprocess.roles;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.r2o2.core.ir.Kind;
import org.r2o2.core.ir.TermFactory;
import org.r2o2.core.ir.TermTable;
import org.r2o2.core.preprocess.rewriting.AxiomList;
import org.r2o2.core.preprocess.rewriting.PropertyAxiomPatterns;
import org.r2o2.core.util.Digraph;
import org.r2o2.core.util.IntList;
import org.r2o2.core.util.IntSet;
import org.r2o2.core.util.LongIntMap;

/**
 * The told hierarchy of object properties and their inverses. A <em>role</em> is the index of a set
 * of equivalent property expressions. Look-ups do not read the term table, so a role box is also
 * valid for a copy of it.
 */
public final class RoleBox {
  /** The role of a property that labels no edge and occurs in no property axiom. */
  public static final int NO_ROLE = -1;

  /** Identifies the table of the source axioms in an exception. */
  final TermTable terms;

  /** The terms of the property expressions: index 2n is a named one, and 2n + 1 its inverse. */
  private final IntList expressions = new IntList();

  private final LongIntMap indexesByExpression = new LongIntMap();
  private final int[] rolesByIndex;
  private final int[] representativeIndexes;
  private final Digraph hierarchy;
  private final BitSet[] superRoles;
  private final List<Chain> chains = new ArrayList<>();
  private final Map<Integer, IntSet> domainsByRole = new HashMap<>();
  private final BitSet complexRoles = new BitSet();
  private final BitSet forwardEdgeRoles = new BitSet();

  /** An axiom that a sequence of roles implies a role. Each is listed in both directions. */
  public static final class Chain {
    public final int[] links;
    public final int implied;

    /** The term of kind {@link Kind#PROPERTY_CHAIN}. */
    public final int axiom;

    final int source;

    Chain(int[] links, int implied, int axiom, int source) {
      this.links = links;
      this.implied = implied;
      this.axiom = axiom;
      this.source = source;
    }
  }

  /**
   * Builds the hierarchy, and interns the inverse of each property in it.
   *
   * @param axioms core axioms that state subproperties, chains, domains and ranges
   * @param edgeProperties the property expressions for which some axiom creates an edge
   */
  public RoleBox(TermTable terms, AxiomList axioms, int[] edgeProperties) {
    this.terms = terms;
    PropertyAxiomPatterns patterns = new PropertyAxiomPatterns(terms);
    Arrays.stream(edgeProperties).forEach(this::addExpression);
    List<int[]> inclusions = new ArrayList<>();
    for (int axiom : axioms.asArray()) {
      if (terms.getKind(axiom) == Kind.SUB_OBJECT_PROPERTY) {
        int sub = addExpression(terms.getOperand(axiom, 0));
        int sup = addExpression(terms.getOperand(axiom, 1));
        inclusions.add(new int[] {sub, sup});
        inclusions.add(new int[] {sub ^ 1, sup ^ 1});
      } else if (terms.getKind(axiom) == Kind.PROPERTY_CHAIN) {
        Arrays.stream(terms.getOperands(axiom)).forEach(this::addExpression);
      } else {
        addExpression(patterns.getProperty(axiom));
      }
    }
    Digraph expressionGraph = new Digraph(expressions.size());
    inclusions.forEach(pair -> expressionGraph.addEdge(pair[0], pair[1]));
    rolesByIndex = expressionGraph.findComponents();
    representativeIndexes = new int[Arrays.stream(rolesByIndex).max().orElse(-1) + 1];
    for (int inverted = 1; inverted >= 0; inverted--) {
      // A named property represents its role where there is one.
      for (int index = inverted; index < rolesByIndex.length; index += 2) {
        representativeIndexes[rolesByIndex[index]] = index;
      }
    }
    hierarchy = new Digraph(size());
    inclusions.forEach(pair -> hierarchy.addEdge(rolesByIndex[pair[0]], rolesByIndex[pair[1]]));
    superRoles = new BitSet[size()];
    Arrays.stream(edgeProperties).forEach(property -> forwardEdgeRoles.set(getRole(property)));
    for (int i = 0; i < axioms.size(); i++) {
      int axiom = axioms.get(i);
      if (terms.getKind(axiom) == Kind.PROPERTY_CHAIN) {
        addChain(axiom, axioms.getSource(i));
      } else if (terms.getKind(axiom) == Kind.SUBCLASS_OF) {
        domainsByRole
            .computeIfAbsent(getRole(patterns.getPropertyWithDomain(axiom)), role -> new IntSet())
            .insert(patterns.getDomainOrRange(axiom));
      }
    }
  }

  /** The number of roles. */
  public int size() {
    return representativeIndexes.length;
  }

  /** The role of a property expression, or {@link #NO_ROLE}. */
  public int getRole(int property) {
    int index = indexesByExpression.get(property);
    return index == LongIntMap.ABSENT ? NO_ROLE : rolesByIndex[index];
  }

  /** A property expression with this role, which is a named property if possible. */
  public int getProperty(int role) {
    return expressions.get(representativeIndexes[role]);
  }

  /** All property expressions that have a role. */
  public int[] getProperties() {
    return expressions.toArray();
  }

  public int getInverse(int role) {
    return rolesByIndex[representativeIndexes[role] ^ 1];
  }

  /** The role and all its superroles; callers must not modify the set. */
  public synchronized BitSet getSuperRoles(int role) {
    if (superRoles[role] == null) {
      superRoles[role] = hierarchy.findReachable(role);
    }
    return superRoles[role];
  }

  public List<Chain> getChains() {
    return chains;
  }

  /** Whether a chain or transitivity implies the role, which OWL 2 calls non-simple. */
  public boolean isComplexRole(int role) {
    return complexRoles.get(role);
  }

  public boolean isComplexProperty(int property) {
    int role = getRole(property);
    return role != NO_ROLE && complexRoles.get(role);
  }

  /** The roles for which some axiom creates an edge, and their inverses. */
  public BitSet getEdgeRoles() {
    BitSet edgeRoles = (BitSet) forwardEdgeRoles.clone();
    forwardEdgeRoles.stream().forEach(role -> edgeRoles.set(getInverse(role)));
    return edgeRoles;
  }

  /** The told domains of the role itself. */
  public int[] getDirectDomains(int role) {
    IntSet domains = domainsByRole.get(role);
    return domains == null ? IntList.NONE : domains.toArray();
  }

  /** The told domains of the role and its superroles. */
  public int[] getDomains(int role) {
    IntList domains = new IntList();
    getSuperRoles(role).stream().forEach(superRole -> domains.addAll(getDirectDomains(superRole)));
    return domains.toSortedSet();
  }

  /** Whether the class expression is a told domain of the role or of a superrole. */
  public boolean hasDomain(int role, int domain) {
    return getSuperRoles(role).stream()
        .mapToObj(domainsByRole::get)
        .anyMatch(domains -> domains != null && domains.contains(domain));
  }

  /** Whether the property can lead from an element to the one that created it. */
  public boolean leadsToPredecessors(int property) {
    int role = getRole(property);
    return role != NO_ROLE
        && forwardEdgeRoles.stream().anyMatch(edge -> getSuperRoles(getInverse(edge)).get(role));
  }

  /** Whether a chain implies a property with a range that is not told of the chain's last link. */
  public boolean hasChainIntoRange() {
    // Even indexes hold the chains in the direction in which they were stated.
    for (int i = 0; i < chains.size(); i += 2) {
      Chain chain = chains.get(i);
      if (hasUntoldRange(chain)
          || chain.implied == getInverse(chain.implied) && hasUntoldRange(chains.get(i + 1))) {
        return true;
      }
    }
    return false;
  }

  private boolean hasUntoldRange(Chain chain) {
    int lastLink = chain.links[chain.links.length - 1];
    return !Arrays.stream(getDomains(getInverse(chain.implied)))
        .allMatch(range -> hasDomain(getInverse(lastLink), range));
  }

  /** Returns the index of the property expression. */
  private int addExpression(int property) {
    if (indexesByExpression.get(property) == LongIntMap.ABSENT) {
      TermFactory factory = new TermFactory(terms);
      int named = factory.getNamedProperty(property);
      for (int expression : new int[] {named, factory.inverse(named)}) {
        indexesByExpression.put(expression, expressions.size());
        expressions.add(expression);
      }
    }
    return indexesByExpression.get(property);
  }

  private void addChain(int axiom, int source) {
    int[] roles = Arrays.stream(terms.getOperands(axiom)).map(this::getRole).toArray();
    int[] links = Arrays.copyOf(roles, roles.length - 1);
    int[] inverseLinks = new int[links.length];
    Arrays.setAll(inverseLinks, i -> getInverse(links[links.length - 1 - i]));
    int implied = roles[links.length];
    chains.add(new Chain(links, implied, axiom, source));
    chains.add(new Chain(inverseLinks, getInverse(implied), axiom, source));
    complexRoles.or(getSuperRoles(implied));
    complexRoles.or(getSuperRoles(getInverse(implied)));
  }
}
