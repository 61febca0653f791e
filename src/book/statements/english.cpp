#include <algorithm>
#include <set>
#include <string>

#include "book/evidence.h"
#include "book/statements/language.h"
#include "text/unicode.h"

// The patterns ignore case and the spaces written in them.
namespace seeit {
namespace {

constexpr std::size_t kFewestWords = 3;

// "Oh, and please remember that the key is red" is judged by "the key is red".
std::string_view without_lead_in(std::string_view sentence) {
  static const Regex lead_in(R"((?xi) ^(?: [^\p{L}\p{N}]++ | (?:
      (?:thanks|thank\ you|sorry)(?:\ a\ lot|\ (?:so|very)\ much)?(?:\ for\ [^,]+)?
      | (?:in|for|as|with|without|using)\ [^,]{1,40}(?=,\ )
      | (?:hi|hello|hey)(?:\ there)? | oh | ah | h+m+ | u[hm]+ | wow | oops | well | ok(?:ay)? | alright
      | yes | yeah | (?:no|sure|right|great|cool|nice|good|fine)(?=,) | please | kindly | by\ the\ way | btw
      | and | but | so | now | then | also | just | actually | anyway | maybe | briefly | quickly | fyi
      | (?:remember|note|don['’]?t\ forget|keep\ in\ mind|let\ me\ tell\ you|you\ (?:should\ )?know)
        (?:\ that|\ this(?=:))?
      | (?:write|note)\ (?:this\ )?down )(?![\p{L}'’-]) )+)");
  const std::vector<std::string_view> found = lead_in.matches(sentence);
  return found.empty() ? sentence : sentence.substr(found[0].size());
}

// People often leave out the question mark. "When I was ten…" and "Will is my son" ask nothing.
bool opens_like_a_question(std::string_view sentence) {
  static const Regex opening(
      R"((?xi) ^(?: (?:what|who|how|where)s? | whose | why | which | when(?!\ (?:i|we|my)\b)
      | (?:am|is|are|was|were|do|does|did|has|have|can|could|will|would|shall|should|may)(?:n['’]?t)?
        (?!\ (?:is|was|has|and)\b|['’]s) )\b)");
  return has(sentence, opening);
}

// A command opens with a verb. One that is not listed shows by its object, as in "Quiz me" and "Rank the…".
// The verb is a noun after all in "Plan B is…", and "Call me Sam" gives a name.
bool is_command(std::string_view sentence) {
  static const Regex no_command(R"((?xi) ^(?: call\ me\ (?-i:\p{Lu})
      | (?!(?:if|imagine|suppose|pretend|say)\b)
        \p{L}+\ (?:(?!wh|how|th|it\b|you\b|we\b)\p{L}+\ )?(?:is|are|was|were|has)\b ))");
  static const Regex known_verb(R"((?xi) ^(?: tell | write | explain | describe | give | show | list | name
      | make | help | say | translate | suggest | recommend | compare | define | create | generate | find
      | calculate | solve | convert | count | add | fix | check | rewrite | rephrase | repeat | recite | answer
      | reply | respond | continue | go | keep | try | stop | start | wait | hold | hang | let | pretend
      | imagine | suppose | act | play | pick | choose | think | talk | speak | use | be | take | come | look
      | see | ask | guess | spell | plan | teach | never | forget | ignore | carry | finish | complete
      | provide | draft | compose | outline | brainstorm | discuss | invent | draw | sort | if
      | (?:summar|analy|categor|organ)i?[sz]e | \p{L}{4,}ify )(?![\p{L}'’-]))");
  static const Regex no_verb(R"((?xi) ^(?: i | we | you | he | she | they | it | in | on | at | for | from
      | with | after | before | since | until | during | under | over | behind | near | inside | all | both
      | half | when | while | because | although | tonight | tomorrow | later
      | \p{L}{3,}(?:ly|ing|ed) | \p{L}+(?:day|[^s\ ]s) )\b)");
  static const Regex object(R"((?xi) ^\p{L}+\ (?: me | us | a | an | the | this | these | it | some
      | something | my | your | yourself | how | what | why | about )\b)");
  if (has(sentence, no_command)) return false;
  return has(sentence, known_verb) || (has(sentence, object) && !has(sentence, no_verb));
}

// "I'd like a poem" is a request, although it is worded as a statement.
bool is_wish(std::string_view sentence) {
  static const Regex wish(R"((?xi) ^(?: let['’]?s | i(?:['’]d|\ would)\ (?:like|love)
      | i\ (?:just\ )?(?:want|need)(?:ed)?\ (?: you | help | advice | ideas | some
          | to\ (?:know|ask|hear|understand|talk)
          | an?\ (?:\p{L}+\ )?(?:poem|story|joke|recipe|list|summary|example|explanation|name) )
      | i(?:['’]?m|\ am|\ was)?\ (?:just\ )?(?:wonder(?:ing)?|curious|looking\ for) )\b)");
  return has(sentence, wish);
}

// "That is hilarious" and "You are wrong" speak of the chat itself.
bool remarks_on_the_chat(std::string_view sentence, bool follows_a_statement) {
  static const Regex remark(R"((?xi) ^(?: you | your | that | thats
      | (?:this|these|those)\ (?:is|are|was|were|does|doesn|\p{L}+s(?=\ )) )\b)");
  static const Regex it(R"((?i)^its?\b)");
  return has(sentence, remark) || (!follows_a_statement && has(sentence, it));
}

// A number, a name or something of the user's own makes even a remark worth keeping.
bool has_particulars(std::string_view sentence) {
  static const Regex particular(R"((?x) \p{N} | (?<=\p{Ll}\ )\p{Lu}\p{Ll}
      | \b(?i:my|our|two|three|four|five|six|seven|eight|nine|ten|twelve|twenty|hundred|thousand)\b)");
  return has(sentence, particular);
}

// Stems would not do here, since "car" and "care" have the same one.
std::set<std::string> with_their_endings(std::string_view words) {
  std::set<std::string> forms;
  for (const std::string_view written : words_of(words)) {
    const std::string word(written);
    const std::string base = word.ends_with('e') ? word.substr(0, word.size() - 1) : word;
    forms.insert({word, word + "s", word + "ing", base + "ing", base + "ed"});
  }
  return forms;
}

// Counts the words that are neither fillers nor the stuff of small talk.
std::ptrdiff_t count_telling_words(std::string_view sentence) {
  static const std::set<std::string> small_talk = with_their_endings(
      // Greetings, thanks and apologies.
      "hello hi hey bye goodbye welcome greetings morning afternoon evening night day today tomorrow later "
      "soon thanks thank appreciate patience sorry apologies apologize apologise beg please pardon excuse "
      "mistake worries problem cheers luck care lol haha hahaha "
      // Agreeing, disagreeing and judging.
      "yes yeah ok okay sure right wrong true correct agree disagree fine good bad great nice cool lovely "
      "awesome amazing perfect excellent wonderful brilliant clever interesting funny helpful useful glad "
      "happy fair enough well better best clear confused confusion impressed bored ready done indeed "
      // Thinking and talking.
      "know knew think thought see saw understand understood get got guess mean meant suppose believe hope "
      "forget forgot like love want need mind changed matter make sense sound look seem feel go going come "
      "move try meet talk chat say tell hear listen catch add ask question answer reply help idea point test "
      "check joke kidding wait moment second minute "
      // Words that could stand in any sentence.
      "back here again now then just really very much many lot too quite pretty more less all any some one "
      "other another else thing stuff way something anything everything whatever what how why about if or up "
      "out off can could would should might must im ive dont cant let");
  return std::ranges::count_if(Gist(sentence).words, [](const std::string& word) {
    return !small_talk.contains(fold_case(word.substr(0, std::min(word.find('\''), word.find("’")))));
  });
}

bool has_personal_subject(std::string_view sentence) {
  static const Regex subject(R"((?i)^(?:i|im|we|my|our|call me|he|she|they|his|her|their|it)\b)");
  return has(sentence, subject);
}

bool states_a_fact(std::string_view whole, bool follows_a_statement) {
  static const Regex first_person(R"((?i)^(?:i|im|we)\b)");
  static const Regex unfinished(R"(\b(?:is|are|the|a|of)$)");
  if (has(whole, unfinished)) return false;
  const std::string_view sentence = without_lead_in(whole);
  if (opens_like_a_question(sentence) || is_command(sentence) || is_wish(sentence)) return false;
  const bool particular = has_particulars(sentence);
  if (!particular && remarks_on_the_chat(sentence, follows_a_statement)) return false;

  // "I smoke" and "The answer is 42" need only one telling word. "Blue whales" says nothing.
  const std::ptrdiff_t telling = count_telling_words(sentence);
  if (has(sentence, first_person)) return telling >= 1;
  const bool one_will_do = particular || has_personal_subject(sentence);
  return words_of(sentence).size() >= kFewestWords && telling >= (one_will_do ? 1 : 2);
}

std::string_view clause_before_question(std::string_view question) {
  static const Regex joint(R"((?i),\s|\s(?:and|but|so)\s)");
  static const Regex tag(R"((?i)^,\s(?:right|ok|okay|remember)\?)");
  for (const std::string_view found : joint.matches(question)) {
    const std::string_view clause = question.substr(0, found.data() - question.data());
    const std::string_view rest = question.substr(clause.size());
    const bool asks = has(rest, tag) || opens_like_a_question(without_lead_in(rest));
    if (asks && has_personal_subject(without_lead_in(clause))) return clause;
  }
  return {};
}

}  // namespace

const Language& english() {
  // Many plain statements have no small word at all, such as "Tom owes Ana 40 euros", so common verbs count
  // too.
  static const std::set<std::string> markers = [] {
    std::set<std::string> words = word_set(
        "the a an i im ive my me we our us you your he she his her him they their them it its this that "
        "these those "
        "there here is am are was were be been has have had do does did don doesn didn isn can cannot will "
        "would should "
        "of to in on at by for from with about into over under near after before since until than as and or "
        "but not "
        "no so if when what who how why which very too just only all some every each one two three four five "
        "six seven "
        "eight nine ten twelve hello hi hey thanks please yes today tomorrow yesterday tonight next last "
        "went got made took gave bought sold paid left lost won ate wrote broke quit said told born");
    words.merge(
        with_their_endings("call live work like love hate eat drink need want own owe cost play make take "
                           "give keep start open close leave "
                           "run use speak teach learn grow sleep prefer belong contain mean move meet know "
                           "think drive cause lay kill"));
    return words;
  }();
  static const Language language{markers, "", nullptr, states_a_fact, clause_before_question};
  return language;
}

}  // namespace seeit
