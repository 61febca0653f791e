#include "book/statements/language.h"

namespace seeit {
namespace {

// A German question or command opens with its verb. One that is not listed shows by the word after it, since
// a statement has its verb there.
const SentencePatterns& german_patterns() {
  static const SentencePatterns patterns{
      .lead_in = Regex(
          R"((?x) ^(?: (?: , | hallo | hi | hey | moin | servus | guten\ (?:morgen|tag|abend) | gruss\ (?:dich|gott)
          | (?:vielen\ |tausend\ |besten\ |lieben\ |herzlichen\ )*danke?(?:\ (?:dir|sehr|schon))?(?:\ fur\ [^,]+)? | dankeschon
          | entschuldig(?:e|ung) | sorry | bitte | ach(?:\ (?:so|ja))? | achso | oh | ah | aha | oje | wow | hm+ | tja | na(?:\ ja)? | naja | (?:ha)+
          | (?:ubrigens|also|(?:ganz\ )?nebenbei)(?!\ (?:ist|sind|war|hat|habe?n?|bin|wird|wurde|kann|muss|gibt|geht)\b)
          | und | aber | okay | ok | (?:ja|nein|nee|super|gut|prima|cool|klasse|toll|perfekt|genau|wichtig|moment|einverstanden|meine\ gute|mein\ gott)(?=\ ,)
          | (?:nur\ )?zur\ info(?:rmation)? | (?:nur\ )?(?:damit|dass)\ du\ (?:es\ |bescheid\ )?weisst
          | (?: merke?\ dir | denke?(?:\ bitte)?\ da?ran | vergiss(?:\ bitte)?\ nicht | notiere?(?:\ dir)? | speichere?(?:\ dir)? | behalte?(?:\ bitte)?\ im\ \w+
              | schreib\ dir\ (?:\w+\ )?auf | (?:nicht\ vergessen|merken) )(?:\ (?:bitte|mal|das|folgendes))*(?:\ ,)?(?:\ dass)? )\ )+)"),
      .gives_a_name = Regex(
          R"((?x) ^(?: nenne?\ mich | du\ (?:kannst|darfst)\ mich(?=\ .*nennen$) | (?:du\ kannst\ |sag\ )(?=.*\ zu\ mir) )\b)"),
      .asks = Regex(
          R"((?x) ^(?: was | wer | wen | wem | wessen | wie | wieso | wieviel\w* | warum | weshalb | wann | welche\w? | wo | wo(?:her|hin|fur|mit|zu|ran|rum|von|ruber)
          | (?:in|an|auf|aus|mit|von|seit|bis|ab|um|fur)\ (?:welche\w?|wann|wie|wem|was)
          | (?:kann|konn|has|hat|bis|weis|kenn|wurd|will|mag|darf|soll|muss|hatt|war|sprich|hilf|versteh|glaub|mein|denk|find)\w*st
          | ist | sind | hat | haben | gibt | gibts | geht | gehts | kann | konnen | konnte | konnten | soll | sollte | darf | muss | stimmt | wird | ware | wurde
          | (?:habe?|bin|war)\ ich | \w+n\ (?:wir|sie) | (?:es|das)\ ware | ich\ konnte\ (?:\w+\ )*gebrauchen
          | (?: sag | erzahl | erklar | schreib | beschreib | nenn | zeig | mach | fass | ubersetz | list | zahl | rechn | berechn | such | find | erfind
              | korrigier | pruf | uberpruf | vergleich | definier | erstell | formulier | schlag | antwort | wiederhol | wart | lass | stell | tu | red | denk
              | versuch | probier | kurz | plan | sortier | los | sing | verwend | benutz | nutz | gestalt | analysier | ander(?!e) | erganz
              | leg | fang | hor | fahr\ fort | bleib | entwirf | verfass | dicht | vereinfach | erlauter )e?
            (?!\ (?:ist|sind|war|hat|seit|gerade|jeden|in|bei|als)\b)
          | spiel | gib | hilf | nimm | lies | sprich | sei | vergiss | empfiehl | stopp | weiter | noch\ (?:mal|ein\w*) | nochmal
          | (?! (?: ich | wir | er | sie | es | man | in | an | auf | aus | bei | mit | nach | seit | von | vor | zu | fur | uber | unter | hinter | neben | um | durch
                  | ohne | gegen | wegen | ab | bis | alle | nur | auch | wenn | als | weil | dass | hab | habe | bin | war | fahre | spiele | besitze | trage | gehe | mein\w* )\b )
            \w+\ (?: mir | uns | mal | bitte | doch | du | dich | dir | mich | ein | eine | einen | den | die | das | diese\w? | drei | funf | zehn )
          | ich\ (?:mochte|will|hatte\ gern\w*|wurde\ gern\w*|wollte|wusste\ gern\w*)\ (?:\w+\ )*(?: ,\ dass | wissen | fragen | horen | verstehen
              | gedicht | geschichte | witz | rezept | liste | beispiel | ideen? | tipps? | vorschlage? | zusammenfassung )
          | ich\ (?: frage?\ mich | wusste\ gern\w* | suche | (?:brauche?|brauchte|benotige)\ (?:\w+\ )*(?:hilfe|rat|ideen?|tipps?|unterstutzung|vorschlage?) )
          | mich\ (?:wurde|interessiert) )\b)"),
      .remarks = Regex(
          R"((?x) ^(?: (?:das|dies|es|der|so|da)\ (?:ist|war|klingt|hilft|stimmt|passt|reicht|ging|geht|macht|ergibt|hat|habe?|kann|muss|wusste|sieht|gefallt|finde?|versteh\w*|meinte?|ware|freut|tut|hort|bin|wollte)
          | klingt | hort\ sich | etwas | sehr | echt | bis\ (?:bald|dann|spater|morgen|zum|gleich|nachher) | schone\w? | gute\w? | freut | kein\w? | nicht | einen\ (?:moment|augenblick) )\b
          | \b(?: du | dich | dir | dein\w* | ihnen | bitte )\b)"),
      .particular = Regex(R"(\d|\b(?:mein(?:e[mnrs]?)?|unser\w*)\b(?<!ich meine))"),
      .first_person = Regex(R"(^(?:ich|wir|mein\w*|unser\w*|bin|habe?|mir)\b|^(?:\w+ ){2,4}(?:ich|wir)\b)"),
      .empty_word = Regex(
          R"((?x) ^(?: d(?:er|ie|as|en|em|es) | k?ein(?:e[mnrs]?)? | ich | wir | es | s | man | mir | mich | uns | sich | mein\w* | dies\w*
          | in | im | an | am | auf | aus | bei | mit | nach | von | vom | zu | zum | zur | fur | uber | um | bis | und | oder | aber | dass | ob | wie | was | als | wenn
          | ist | sind | war\w{0,2} | bin | sein | habe? | hat | haben | hatte | werde | wird | wurde | kann | konnte | muss | will | wollte | mochte | soll\w*
          | nicht | nichts | nie | ja | nein | doch | mal | noch | schon | nur | auch | so | da | dann | jetzt | gerade | grad | gleich | hier | wieder | mehr | ganz | gar | sehr
          | echt | wirklich | total | ziemlich | eigentlich | einfach | leider | wohl | etwas | bisschen | alles | viel\w* | ander\w* | kurz\w* | lang | weiter | erst\w* | da(?:mit|zu|ruber|von|ran|bei|fur)
          | gut\w{0,2} | besser | super | toll\w* | prima | klasse | perfekt | schon\w* | nett | cool | spannend | interessant | lustig | witzig | hilfreich | klar | richtig | falsch | genau | egal | schade
          | dank\w* | bitte | hallo | tschuss | morgen | tag | abend | nacht | heute | spater | bald | leid | tut | fehler | schuld | problem | ordnung | sinn | spass | scherz | test\w*
          | fragen? | antwort\w* | hilfe | ahnung | idee | sache | moment | sekunde | augenblick | recht | sicher | unsicher | verwirrt | gespannt | begeistert | beeindruckt | einverstanden | fertig | zuruck
          | bereit | langweilig | durcheinander | gehen | neue\w? | lernen | thema | meinung
          | weiss | wusste | wissen | versteh\w* | verstand\w* | kapier\w* | glaube? | denke? | dachte | nach\w*denken | uberleg\w* | finde | sehe | komme? | folgen | meinte | gemeint
          | sagen | gesagt | melde | schaue? | probier\w* | versuch\w* | freue? | stimme | passt | geht | macht | vertippt | geirrt | vertan | verschrieben | los | (?:ha)+ )$)")};
  return patterns;
}

}  // namespace

const Language& german() {
  static const std::set<std::string> markers = word_set(
      "der die das den dem des ein eine einen einem einer kein keine ich wir du er sie es man mir mich uns "
      "mein meine meinen "
      "meinem meiner unser unsere ist sind war bin hab habe hat haben wird wurde kann muss in im an am auf "
      "aus bei mit nach seit "
      "von vom vor zu zum zur fur uber unter um bis und oder aber dass nicht nie noch schon nur auch sehr "
      "gern gerne jeden heute "
      "gestern morgen hallo danke bitte zwei drei vier funf uhr heisst wohnt kostet liegt arbeitet schuldet "
      "nenn spielt macht geht kommt mag mochte");
  static const Regex spelling(R"([äöüß]|\p{L}(?:sch|cht)|\p{L}{3}(?:iert|ung|ungen|lich)(?!\p{L}))");
  static const Language language{
      markers, "äöüßé", &spelling,
      [](std::string_view sentence, bool) { return german_patterns().states_a_fact(plain_words(sentence)); },
      [](std::string_view question) { return german_patterns().clause_before_question(question); }};
  return language;
}

}  // namespace seeit
