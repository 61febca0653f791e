#include "book/statements/language.h"

namespace seeit {
namespace {

const SentencePatterns& spanish_patterns() {
  static const SentencePatterns patterns{
      .lead_in =
          Regex(R"((?x) ^(?: (?: , | hola | hey | buenas(?:\ (?:tardes|noches))? | buenos\ dias | oye | ey
          | (?:muchas\ |mil\ |muchisimas\ )?gracias(?:\ por\ [^,]+)? | perdona? | perdone | disculpa | lo\ siento
          | por\ (?:cierto|favor|si\ acaso) | porfa | pues | bueno | vale | ok | ah | oh | uf | uy | vaya | guau | anda | madre\ mia | dios\ mio | a\ ver | (?:ja|je)+j?
          | y | pero | entonces | ahora | tambien | ademas | genial | perfecto | claro | (?:si|no|mira|ojo|dato|nota)(?=\ ,)
          | (?:recuerda|recorda|acuerdate|acordate|no\ (?:te\ )?olvides|ten\ (?:en\ cuenta|presente)|apunta(?:te)?|anota|guarda
              |toma\ nota|memoriza|(?:para\ )?que\ (?:lo\ )?sepas|que\ conste|te\ (?:cuento|aviso|comento|recuerdo))
            (?:\ por\ favor)?(?:\ de)?(?:\ (?:que|esto|este\ dato|lo\ siguiente))? )\ )+)"),
      .gives_a_name =
          Regex(R"((?x) ^(?: llamame | llamenme | me\ (?:llamo|llaman|dicen|puedes\ llamar) | puedes\ llamarme
          | (?:puedes\ decirme|me\ puedes\ decir|dime)(?=\ \w+$) )\ (?!(?:algo|mas|otro|otra|cuando|como|eso|luego|uno|una)\b)\w)"),
      .asks = Regex(
          R"((?x) ^(?: que | quien(?:es)? | cual(?:es)? | cuant[oa]s? | a?donde | como(?=\ (?:se|es|son|esta\w*|te|puedo|hago|funciona\w*|va|van|saber?|\w+[aei]r)\b)
          | cuando(?!\ (?:era|yo|tenia|vivia|estaba|mi|me)\b) | (?:por|para|de|en|a|con)\ (?:que|quien|cual|cuant[oa]s?|donde) | porque | si
          | (?:me\ |nos\ |lo\ |me\ lo\ )?(?:puedes|podrias|podes|puede|podria|sabes|conoces|tienes|eres|crees|recuerdas|quieres|das|dices|ayudas|explicas|recomiendas|echas)
          | hay\ (?:algun\w*|forma|manera) | es\ (?:verdad|cierto|posible|normal|malo|bueno|mejor) | existe\w* | se\ puede
          | (?:no\ )?(?:me\ |lo\ )?(?:digas|des|hagas|uses|pongas|repitas|inventes|seas|escribas) | vamos | seria | estaria
          | (?!(?:ten|h|pod|quer|hac|com|v|sab|pon|le|corr|vend|deb|beb|sol|volv|conoc|cre|aprend|pose|\w*[aeidb]r)emos\b)\w+emos
          | se\ (?:mas|menos|breve|mi|clar[oa]|concis[oa]|direct[oa]|sincer[oa]|honest[oa]|creativ[oa]|amable)
          | (?: di | da | haz | pon | ve | ven | escribe | explica | cuenta | describe | resume | traduce | enumera | nombra | lista
              | ayuda | busca | calcula | corrige | revisa | compara | define | crea | genera | inventa | sugiere | recomienda
              | propon | responde | contesta | repite | sigue | continua | espera | aguarda | para(?=\ ,|$) | deja | olvida | imagina | finge | actua
              | habla | muestra | ensena | prueba | intenta | cambia | acorta | amplia | reescribe | redacta | ordena | elige | piensa
              | convierte | resuelve | prepara | dibuja | canta | vuelve | empieza | termina | completa | menciona | simplifica | usa
              | cuida | disfruta | organiza | planea | planifica | quita | anade | agrega | mejora | ignora )
            (?:me|nos|te)?(?:l[oae]s?)?(?!\ (?:de|del)\ \w+\ (?:es|son|esta)\b)
          | (?!jaime\b)\w{3,}[ae]me(?:los?|las)?
          | (?! (?: de | desde | entre | sobre | durante | para | hasta | contra | manana | anoche | siempre | nunca | ahora | toda | hace
                  | tuve | hice | puse | traje | tiene | fue | era | esta | este | \w+(?:aba|ia|mente) )\b )
            \w+[ae]\ (?: una?s? | unos | el | la | los | las | est[aeo]s? | es[aeo] | mi | algo | dos | tres | cuatro | cinco | diez )
          | quisiera | querria | me\ (?:gustaria|encantaria|pregunt\w+|vendria|sugieres) | ojala | estoy\ buscando | busco
          | (?:solo\ )?(?:quiero|queria|necesito|necesitaria)\ (?: que | saber | preguntar\w* | pedir\w* | entender | hablar | (?:tu\ |un\ poco\ de\ |algo\ de\ )?ayuda
              | ideas | algo | consejos? | una?\ (?:\w+\ )?(?:poema|cuento|historia|chiste|receta|lista|resumen|ejemplo|consejo|mano|idea|nombre|favor) ) )\b)"),
      .remarks = Regex(
          R"((?x) ^(?: eso | esto | es[ae]\ (?:es|no|si|estuvo|fue|me) | asi | muy | mas | menos | otr[oa] | un\ poco | hasta | nos\ vemos
          | (?:no\ )?(?:era|es|fue)\ (?:eso|lo\ que) | ha\ (?:sido|quedado|estado) | suena | me\ (?:parece|alegr[oa]|refiero) | menud[oa] | buen[oa]?
          | feliz | tiene\ (?:sentido|\w+\ pinta) )\b
          | \b(?: por\ favor | porfa | tu | tus | te | ti | contigo | usted | eres | estas | has | tienes | sabes | \w{2,}[ai]ste | \w+[aei]rte )\b(?<!existe|chiste|triste|cuarte|\bparte|suerte|fuerte|\barte|marte|muerte))"),
      .particular = Regex(R"(\d|\b(?:mis?|nuestr[oa]s?)\b)"),
      .first_person = Regex(R"((?x) ^(?:(?:ya|no|nunca|hoy|ayer|siempre|todavia)\ )*
          (?: yo | mis? | me | nos | soy | estoy | voy | he | fui | somos | \w+[aei]mos | (?<=no\ |nunca\ )(?:como|se(?=\ \w+[aei]r\b))
              | (?!(?:lo|no|esto|eso|todo|otro|mucho|poco|solo|como)\b)\w{2,}o )\b)"),
      .empty_word = Regex(
          R"((?x) ^(?: el | la | los | las | lo | le | les | un | una | unos | unas | de | del | a | al | en | con | sin | por | para
          | y | o | e | ni | que | se | me | te | nos | mi | mis | tu | su | yo | no | si | ya | muy | mas | menos | tan | tanto | es | son | era | fue
          | soy | estoy | esta | estaba | est[eo] | es[aeo] | he | ha | hay | tengo | tenia | voy | va | hace | hago | sido | puedo | como | pero | asi
          | tod[oa]s? | nada | algo | much\w+ | poc[oa] | otr[oa]s? | vez | aqui | ahi | ahora | luego | pronto | hoy | manana | despues | antes | rato
          | bien | mal | mejor | buen\w* | genial | perfect[oa] | excelente | estupend[oa] | increible | fantastic[oa] | interesante | curios[oa] | util | clar[oa]
          | gracias | graci\w+ | agradezco | favor | placer | gusto | gusta | encant\w+ | hola | adios | chao | saludos? | dias? | tardes? | noches? | abrazo
          | perdon\w* | disculp\w+ | siento | error | culpa | equivoc\w+ | equivoque | confund\w+ | perdi\w* | lio | igual | importa | pasa | problema | vale | acuerdo
          | razon | verdad | cierto | segur[oa] | sentido | broma | risa | rio | (?:ja|je)+j? | m+ | dudas? | preguntas? | preguntit\w+ | consulta | respuestas? | ayudas? | ideas?
          | sabia | saber | entiendo | entend\w+ | comprendo | capto | pillo | veo | ver | creo | pienso | pens\w+ | supongo | sigo | decir | digo | dije | queria | quise
          | quiero | necesito | acab[oa] | qued\w+ | sirv\w+ | servido | funcion\w+ | esper\w+ | buscaba | justo | exact\w+ | list[oa] | moment\w+ | segund\w+ | minuto | cosa | cosita
          | prob\w+ | prueba | rapid\w+ | convence | vemos | hablamos | dejo | irme | vuelvo | vuelta | aburrid[oa] | preparad[oa] | tema | suerte | nuevo | termino | sorprend\w+ | parece | bastante | demasiado | larg[oa] | cort[oa] )$)")};
  return patterns;
}

// Some words differ only by their accent. "Dejé" is "I left", and "deje" a command, so "yo" is put in front.
// "Té" is tea, and "te" is "you", so another drink takes its place.
std::string words_keeping_accents(std::string_view sentence) {
  static const Regex first_person_past(R"(^\p{L}{3,}[éí](?!\p{L}))");
  static const Regex tea(R"((?<!\p{L})[Tt]é(?!\p{L}))");
  std::string text;
  tea.split(sentence, [&](std::string_view piece, bool is_tea) { text += is_tea ? "cafe" : piece; });
  std::string words = plain_words(text);
  if (has(sentence, first_person_past)) words.insert(0, "yo ");
  return words;
}

}  // namespace

const Language& spanish() {
  static const std::set<std::string> markers = word_set(
      "el la los las lo le un una unos unas de del a al en con sin por para y que se me te nos mi mis tu su "
      "sus yo no si ya muy "
      "mas es son era fue soy somos estoy esta estan estamos este esto ese eso he ha hemos hay tengo tiene "
      "tienen tenemos voy va "
      "como pero porque cuando donde cada todo todos desde hasta entre sobre hola gracias buenas hoy ayer "
      "manana nunca siempre "
      "dos tres cuatro cinco anos nuestro nuestra llamo llama llamame puedes vivo vive trabajo trabaja naci "
      "gusta odio prefiero "
      "hablo estudio juego toco uso cuesta mido peso quiero necesito has otro otra mucho mucha poco algo "
      "nada tanto tantos tantas bien");
  static const Regex spelling(R"([áíóúñ]|\p{L}{3}(?:os|ones|ado|ido|ando|iendo)(?!\p{L}))");
  static const Language language{
      markers, "áéíóúüñ", &spelling,
      [](std::string_view sentence, bool) {
        return spanish_patterns().states_a_fact(words_keeping_accents(sentence));
      },
      [](std::string_view question) { return spanish_patterns().clause_before_question(question); }};
  return language;
}

}  // namespace seeit
