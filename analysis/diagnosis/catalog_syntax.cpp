#include "analysis/diagnosis/catalog_syntax.h"

#include "behaviors/grammar.h"

namespace jalad::diagnosis {
namespace {

using namespace behaviors::grammar;

template <class... Rules>
using Phrase = Node<Kind::phrase, Rules...>;

struct Duration : Need<"a time, such as 900 or 30s", Phrase<Number, opt<Keyword<"s">>>> {};
using Within = seq<Need<"'within'", Word<"within">>, Duration>;

struct Story;
struct Primary;
template <class Rule>
using NeedPart = Need<"a comparison, an event or a pattern", Rule>;
// Looking ahead must make no nodes.
struct Times : seq<at<plus<digit>, Gap, Spelled<"times">>,
                   Phrase<Number, Keyword<"times">, NeedPart<Primary>, Within>> {};
struct Failed : Phrase<Keyword<"failed">, Need<"'('", Mark<'('>>,
                       Need<"a kind of failure, or part of a reason in quotes", sor<Quoted, Name>>,
                       Need<"')'", Mark<')'>>> {};
struct Atom : Node<Kind::comparison, Operand, opt<Relation, Need<"a number or sensor", Operand>>> {
};
struct Primary : sor<seq<Mark<'('>, NeedPart<Story>, Need<"')'", Mark<')'>>>, Times, Failed, Atom> {
};
struct Recent : Phrase<Primary, opt<Keyword<"lately">, Duration>> {};
struct Negation : sor<Phrase<Keyword<"not">, NeedPart<Negation>>, Recent> {};
struct Both : Phrase<Negation, star<Keyword<"and">, NeedPart<Negation>>> {};
struct Either : Phrase<Both, star<Keyword<"or">, NeedPart<Both>>> {};
struct Lasting : Phrase<Either, opt<Keyword<"for">, Duration>> {};
struct Story : Phrase<Lasting, star<Keyword<"then">, NeedPart<Lasting>, Within>> {};

using Description = Need<"a description in quotes", Quoted>;
struct Pattern : Phrase<Keyword<"pattern">, NeedName, Description, Open,
                        Need<"'when'", Word<"when">>, NeedPart<Story>,
                        star<sor<Phrase<Keyword<"lacking">, Need<"a sensor", Call>>,
                                 Phrase<Keyword<"weight">, NeedNumber>,
                                 Phrase<Keyword<"explains">, Need<"a pattern's name", List<Name>>>,
                                 Phrase<Keyword<"fallback">>>>,
                        Need<"'lacking', 'weight', 'explains', 'fallback' or '}'", Mark<'}'>>> {};

struct Let
    : Phrase<Keyword<"let">, NeedName, Need<"'='", Mark<'='>>, NeedNumber, Need<"'%'", Mark<'%'>>,
             Need<"'of'", Word<"of">>, Need<"a sensor or number", List<Operand>>> {};
struct Edit
    : sor<Phrase<Keyword<"add">, Need<"'drive'", Word<"drive">>, Need<"a drive in quotes", Quoted>>,
          Phrase<Keyword<"insert", "replace">, NeedName, Open, star<Step>, Close>,
          Phrase<Keyword<"scale">, NeedName, NeedNumber, Need<"'%'", Mark<'%'>>>,
          Phrase<Keyword<"remove", "move", "parallelize", "supply">, NeedName>> {};
struct Fix : Phrase<Keyword<"fix">, NeedName, Description, Need<"'for'", Word<"for">>,
                    Need<"a pattern's name", Phrase<List<Name>>>, Phrase<opt<Word<"in">, NeedName>>,
                    Phrase<opt<Word<"at">, NeedName>>, Open, star<Let>,
                    Need<"an edit, such as 'remove step'", plus<Edit>>,
                    Need<"an edit or '}'", Mark<'}'>>> {};

struct CatalogFile : seq<Gap, star<sor<Pattern, Fix>>, Need<"'pattern' or 'fix'", eof>> {};

}  // namespace

behaviors::Syntax parse_catalog_syntax(std::string_view text, const std::string& source) {
  return parse_syntax<CatalogFile>(text, source);
}

}  // namespace jalad::diagnosis
